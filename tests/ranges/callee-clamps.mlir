// A private function bounds what it returns.
func.func @case(%x: i32, %y: i32) {
  %m8 = arith.constant -8 : i32
  %c8 = arith.constant 8 : i32
  %v = func.call @clamp(%x, %m8, %c8) : (i32, i32, i32) -> i32
  %square = arith.muli %v, %v : i32
  "expect.range"(%square) {smin = 0, smax = 64} : (i32) -> ()
  return
}

func.func private @clamp(%v: i32, %low: i32, %high: i32) -> i32 {
  %raised = arith.maxsi %v, %low : i32
  %r = arith.minsi %raised, %high : i32
  return %r : i32
}
