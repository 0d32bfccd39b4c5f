// One loop's sum is the next loop's limit.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %c5 = arith.constant 5 : i32
  %n = scf.for %i = %c0 to %c5 step %c1 iter_args(%acc = %c0) -> i32 : i32 {
    %v = arith.addi %acc, %c3 : i32
    scf.yield %v : i32
  }
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %n) -> i32 : i32 {
    "expect.range"(%i) {smin = 0, smax = 14} : (i32) -> ()
    %v = arith.subi %acc, %c1 : i32
    scf.yield %v : i32
  }
  "expect.range"(%r) {smin = 0, smax = 0} : (i32) -> ()
  return
}
