// Only the power of two of a stride survives wrapping.
func.func @case(%x: i32, %y: i32) {
  %c3 = arith.constant 3 : i32
  %c4 = arith.constant 4 : i32
  %c12 = arith.constant 12 : i32
  %t = arith.muli %x, %c12 : i32
  %four = arith.remui %t, %c4 : i32
  %three = arith.remui %t, %c3 : i32
  "expect.range"(%four) {smin = 0, smax = 0} : (i32) -> ()
  "expect.range"(%three) {smin = 0, smax = 2} : (i32) -> ()
  return
}
