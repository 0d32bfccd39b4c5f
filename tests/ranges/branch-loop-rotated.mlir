// A loop that is tested before it is entered, and at its end.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c255 = arith.constant 255 : i32
  %n = arith.andi %x, %c255 : i32
  %any = arith.cmpi slt, %c0, %n : i32
  cf.cond_br %any, ^body(%c0 : i32), ^exit
^body(%i: i32):
  "expect.range"(%i) {smin = 0, smax = 254} : (i32) -> ()
  %next = arith.addi %i, %c1 : i32
  %more = arith.cmpi slt, %next, %n : i32
  cf.cond_br %more, ^body(%next : i32), ^exit
^exit:
  return
}
