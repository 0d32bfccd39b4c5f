// The sum starts from a range.
func.func @case(%x: i32, %y: i32) {
  %m10 = arith.constant -10 : i32
  %m2 = arith.constant -2 : i32
  %c0 = arith.constant 0 : i32
  %c3 = arith.constant 3 : i32
  %c10 = arith.constant 10 : i32
  %c100 = arith.constant 100 : i32
  %start_low = arith.maxsi %x, %m10 : i32
  %start = arith.minsi %start_low, %c10 : i32
  %d_low = arith.maxsi %y, %m2 : i32
  %d = arith.minsi %d_low, %c3 : i32
  %r = scf.for %i = %c0 to %c100 step %c10 iter_args(%acc = %start) -> i32 : i32 {
    "expect.range"(%acc) {smin = -28, smax = 37} : (i32) -> ()
    %v = arith.addi %acc, %d : i32
    scf.yield %v : i32
  }
  "expect.range"(%r) {smin = -30, smax = 40} : (i32) -> ()
  return
}
