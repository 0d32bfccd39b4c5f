// A square is not negative.
func.func @case(%x: i32, %y: i32) {
  %m9 = arith.constant -9 : i32
  %c5 = arith.constant 5 : i32
  %v_low = arith.maxsi %x, %m9 : i32
  %v = arith.minsi %v_low, %c5 : i32
  %square = arith.muli %v, %v : i32
  "expect.range"(%square) {smin = 0, smax = 81} : (i32) -> ()
  return
}
