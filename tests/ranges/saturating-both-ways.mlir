// A counter that is clamped at both ends.
func.func @case(%x: i32, %y: i32) {
  %m4 = arith.constant -4 : i32
  %m1 = arith.constant -1 : i32
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c7 = arith.constant 7 : i32
  %c30 = arith.constant 30 : i32
  %r = scf.for %i = %c0 to %c30 step %c1 iter_args(%level = %c0) -> i32 : i32 {
    %bits = arith.shrui %x, %i : i32
    %set = arith.trunci %bits : i32 to i1
    %step = arith.select %set, %c1, %m1 : i32
    %moved = arith.addi %level, %step : i32
    %capped = arith.minsi %moved, %c7 : i32
    %v = arith.maxsi %capped, %m4 : i32
    scf.yield %v : i32
  }
  "expect.range"(%r) {smin = -4, smax = 7} : (i32) -> ()
  return
}
