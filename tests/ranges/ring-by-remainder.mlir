// An index kept in a ring by a remainder.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c10 = arith.constant 10 : i32
  %c255 = arith.constant 255 : i32
  %n = arith.andi %x, %c255 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%at = %c0) -> i32 : i32 {
    "expect.range"(%at) {smin = 0, smax = 9} : (i32) -> ()
    %up = arith.addi %at, %c1 : i32
    %v = arith.remsi %up, %c10 : i32
    scf.yield %v : i32
  }
  "expect.range"(%r) {smin = 0, smax = 9} : (i32) -> ()
  return
}
