// Control gets past the op whether its only region runs always, sometimes or never.
func.func @f(%x: i32) {
  %false = arith.constant false
  %true = arith.constant true
  %c9 = arith.constant 9 : i32
  scf.if %false {
    %never = arith.addi %c9, %c9 : i32
  }
  scf.if %true {
    %always = arith.muli %c9, %c9 : i32
  }
  %is_nine = arith.cmpi eq, %x, %c9 : i32
  scf.if %is_nine {
    %guarded = arith.addi %x, %c9 : i32
  }
  %after = arith.addi %x, %c9 : i32
  return
}
