// A loop of one trip has no back edge.
func.func @case(%x: i32, %y: i32) {
  %c2 = arith.constant 2 : i32
  %c3 = arith.constant 3 : i32
  %c5 = arith.constant 5 : i32
  %c7 = arith.constant 7 : i32
  %r = scf.for %i = %c3 to %c5 step %c2 iter_args(%acc = %c7) -> i32 : i32 {
    "expect.range"(%acc) {smin = 7, smax = 7} : (i32) -> ()
    "expect.range"(%i) {smin = 3, smax = 3} : (i32) -> ()
    %v = arith.muli %acc, %acc : i32
    scf.yield %v : i32
  }
  "expect.range"(%r) {smin = 49, smax = 49} : (i32) -> ()
  return
}
