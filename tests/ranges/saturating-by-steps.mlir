// A guarded increment of one or three overshoots its inclusive limit.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c40 = arith.constant 40 : i32
  %c255 = arith.constant 255 : i32
  %n = arith.andi %x, %c255 : i32
  %bit = arith.andi %y, %c2 : i32
  %step = arith.addi %bit, %c1 : i32
  %s = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %c1) -> i32 : i32 {
    %room = arith.cmpi sle, %acc, %c40 : i32
    %up = arith.addi %acc, %step : i32
    %v = arith.select %room, %up, %acc : i32
    scf.yield %v : i32
  }
  "expect.range"(%s) {smin = 1, smax = 43} : (i32) -> ()
  return
}
