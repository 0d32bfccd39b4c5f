// A point loop runs from the tile's start to its clamped end.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c32 = arith.constant 32 : i32
  %c100 = arith.constant 100 : i32
  scf.for %i = %c0 to %c100 step %c32 : i32 {
    %ahead = arith.addi %i, %c32 : i32
    %end = arith.minsi %ahead, %c100 : i32
    scf.for %j = %i to %end step %c1 : i32 {
      "expect.range"(%j) {smin = 0, smax = 99} : (i32) -> ()
    }
  }
  return
}
