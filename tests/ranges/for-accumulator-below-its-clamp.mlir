// The trips run out before the clamp is reached.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c25 = arith.constant 25 : i32
  %c1000 = arith.constant 1000 : i32
  %r = scf.for %i = %c0 to %c25 step %c1 iter_args(%acc = %c0) -> i32 : i32 {
    "expect.range"(%acc) {smin = 0, smax = 48} : (i32) -> ()
    %sum = arith.addi %acc, %c2 : i32
    %v = arith.minsi %sum, %c1000 : i32
    "expect.range"(%v) {smin = 2, smax = 50} : (i32) -> ()
    scf.yield %v : i32
  }
  return
}
