// The step is a range.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c9 = arith.constant 9 : i32
  %c21 = arith.constant 21 : i32
  %step_low = arith.maxsi %x, %c2 : i32
  %step = arith.minsi %step_low, %c9 : i32
  %r = scf.for %i = %c0 to %c21 step %step iter_args(%count = %c0) -> i32 : i32 {
    "expect.range"(%i) {smin = 0, smax = 20} : (i32) -> ()
    %v = arith.addi %count, %c1 : i32
    scf.yield %v : i32
  }
  "expect.range"(%r) {smin = 3, smax = 11} : (i32) -> ()
  return
}
