// The trip count is a range, which includes none.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c4 = arith.constant 4 : i32
  %c15 = arith.constant 15 : i32
  %c100 = arith.constant 100 : i32
  %n = arith.andi %x, %c15 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %c100) -> i32 : i32 {
    "expect.range"(%i) {smin = 0, smax = 14} : (i32) -> ()
    "expect.range"(%acc) {smin = 100, smax = 156} : (i32) -> ()
    %v = arith.addi %acc, %c4 : i32
    scf.yield %v : i32
  }
  "expect.range"(%r) {smin = 100, smax = 160} : (i32) -> ()
  return
}
