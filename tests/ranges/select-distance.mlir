// The larger minus the smaller, with both differences made first.
func.func @case(%x: i32, %y: i32) {
  %c63 = arith.constant 63 : i32
  %c127 = arith.constant 127 : i32
  %a = arith.andi %x, %c63 : i32
  %b = arith.andi %y, %c127 : i32
  %less = arith.cmpi slt, %a, %b : i32
  %up = arith.subi %b, %a : i32
  %down = arith.subi %a, %b : i32
  %v = arith.select %less, %up, %down : i32
  "expect.range"(%v) {smin = 0, smax = 127} : (i32) -> ()
  return
}
