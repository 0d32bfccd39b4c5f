// An aligned pointer stays aligned however far it moves.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %c6 = arith.constant 6 : i32
  %c8 = arith.constant 8 : i32
  %c15 = arith.constant 15 : i32
  %c16 = arith.constant 16 : i32
  %n = arith.andi %y, %c15 : i32
  %base = arith.shli %x, %c6 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%p = %base) -> i32 : i32 {
    %jump = arith.muli %x, %c16 : i32
    %v = arith.addi %p, %jump : i32
    scf.yield %v : i32
  }
  %low = arith.andi %r, %c15 : i32
  %tag = arith.ori %r, %c3 : i32
  %rest = arith.remui %tag, %c8 : i32
  "expect.range"(%low) {smin = 0, smax = 0} : (i32) -> ()
  "expect.range"(%rest) {smin = 3, smax = 3} : (i32) -> ()
  return
}
