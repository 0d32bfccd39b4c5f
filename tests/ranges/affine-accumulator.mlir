// An affine loop carries a sum.
func.func @case(%x: i32, %y: i32) {
  %c1 = arith.constant 1 : i32
  %c6 = arith.constant 6 : i32
  %r = affine.for %i = 3 to 40 step 4 iter_args(%acc = %c1) -> i32 {
    "expect.range"(%i) {smin = 3, smax = 39} : (index) -> ()
    "expect.range"(%acc) {smin = 1, smax = 55} : (i32) -> ()
    %v = arith.addi %acc, %c6 : i32
    affine.yield %v : i32
  }
  "expect.range"(%r) {smin = 61, smax = 61} : (i32) -> ()
  return
}
