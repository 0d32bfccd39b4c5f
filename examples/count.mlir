// for (i = 0; i < 100; i++) if (i >= 100) report(i);
func.func @count() -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %limit = arith.constant 100 : i32
  %end = scf.while (%i = %zero) : (i32) -> i32 {
    %more = arith.cmpi slt, %i, %limit : i32
    scf.condition(%more) %i : i32
  } do {
  ^body(%j: i32):
    %outside = arith.cmpi uge, %j, %limit : i32
    scf.if %outside {
      vector.print %j : i32
    }
    %next = arith.addi %j, %one : i32
    scf.yield %next : i32
  }
  return %end : i32
}
