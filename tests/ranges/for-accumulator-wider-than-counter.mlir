// A byte counts the trips of a 64-bit sum.
func.func @case(%x: i32, %y: i32) {
  %m100_8 = arith.constant -100 : i8
  %c0_64 = arith.constant 0 : i64
  %c1_8 = arith.constant 1 : i8
  %c100_8 = arith.constant 100 : i8
  %c1000000000_64 = arith.constant 1000000000 : i64
  %r = scf.for %i = %m100_8 to %c100_8 step %c1_8 iter_args(%acc = %c0_64) -> i64 : i8 {
    "expect.range"(%acc) {smin = 0, smax = 199000000000} : (i64) -> ()
    %v = arith.addi %acc, %c1000000000_64 : i64
    scf.yield %v : i64
  }
  "expect.range"(%r) {smin = 200000000000, smax = 200000000000} : (i64) -> ()
  return
}
