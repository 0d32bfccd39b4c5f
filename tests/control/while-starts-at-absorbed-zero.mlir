// Anything times zero is zero, so the body never runs.
func.func @f(%x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %start = arith.muli %x, %c0 : i32
  %r = scf.while (%i = %start) : (i32) -> i32 {
    %negative = arith.cmpi slt, %i, %c0 : i32
    scf.condition(%negative) %i : i32
  } do {
  ^bb0(%j: i32):
    %next = arith.addi %j, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}
