// A maximum over the trips stays within what it reads.
func.func @case(%x: i32, %y: i32) {
  %m1 = arith.constant -1 : i32
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c15 = arith.constant 15 : i32
  %c24 = arith.constant 24 : i32
  %r = scf.for %i = %c0 to %c24 step %c1 iter_args(%best = %m1) -> i32 : i32 {
    %bits = arith.shrui %x, %i : i32
    %digit = arith.andi %bits, %c15 : i32
    %v = arith.maxsi %best, %digit : i32
    scf.yield %v : i32
  }
  "expect.range"(%r) {smin = 0, smax = 15} : (i32) -> ()
  return
}
