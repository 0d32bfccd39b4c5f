// Each side of a comparison bounds the other.
func.func @case(%x: i32, %y: i32) {
  %c10 = arith.constant 10 : i32
  %c15 = arith.constant 15 : i32
  %c255 = arith.constant 255 : i32
  %a = arith.andi %x, %c255 : i32
  %low = arith.andi %y, %c15 : i32
  %b = arith.addi %low, %c10 : i32
  %below = arith.cmpi slt, %a, %b : i32
  scf.if %below {
    "expect.range"(%a) {smin = 0, smax = 24} : (i32) -> ()
  } else {
    "expect.range"(%a) {smin = 10, smax = 255} : (i32) -> ()
  }
  %same = arith.cmpi eq, %a, %b : i32
  scf.if %same {
    "expect.range"(%a) {smin = 10, smax = 25} : (i32) -> ()
  }
  return
}
