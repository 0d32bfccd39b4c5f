// A sum that never falls below zero.
func.func @case(%x: i32, %y: i32) {
  %m3 = arith.constant -3 : i32
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c4 = arith.constant 4 : i32
  %c25 = arith.constant 25 : i32
  %d_low = arith.maxsi %x, %m3 : i32
  %d = arith.minsi %d_low, %c4 : i32
  %r = scf.for %i = %c0 to %c25 step %c1 iter_args(%acc = %c0) -> i32 : i32 {
    %sum = arith.addi %acc, %d : i32
    %v = arith.maxsi %sum, %c0 : i32
    scf.yield %v : i32
  }
  "expect.range"(%r) {smin = 0, smax = 100} : (i32) -> ()
  return
}
