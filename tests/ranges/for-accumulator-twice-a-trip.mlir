// Two additions and a subtraction in each trip.
func.func @case(%x: i32, %y: i32) {
  %m20 = arith.constant -20 : i32
  %m7 = arith.constant -7 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c3 = arith.constant 3 : i32
  %c5 = arith.constant 5 : i32
  %c20 = arith.constant 20 : i32
  %d = arith.andi %x, %c1 : i32
  %r = scf.for %i = %m20 to %c20 step %c3 iter_args(%acc = %m7) -> i32 : i32 {
    %a = arith.addi %c5, %acc : i32
    %b = arith.addi %a, %d : i32
    %c = arith.subi %b, %c2 : i32
    "expect.range"(%acc) {smin = -7, smax = 45} : (i32) -> ()
    scf.yield %c : i32
  }
  "expect.range"(%r) {smin = 35, smax = 49} : (i32) -> ()
  return
}
