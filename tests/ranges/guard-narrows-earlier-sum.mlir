// A sum made before the test is narrowed with its operands.
func.func @case(%x: i32, %y: i32) {
  %c10 = arith.constant 10 : i32
  %c15 = arith.constant 15 : i32
  %c255 = arith.constant 255 : i32
  %a = arith.andi %x, %c255 : i32
  %b = arith.andi %y, %c15 : i32
  %sum = arith.addi %a, %b : i32
  %small = arith.cmpi slt, %a, %c10 : i32
  scf.if %small {
    "expect.range"(%sum) {smin = 0, smax = 24} : (i32) -> ()
  }
  return
}
