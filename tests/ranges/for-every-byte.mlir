// A loop over all but one of the values of its counter's type.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %m128_8 = arith.constant -128 : i8
  %c1_8 = arith.constant 1 : i8
  %c127_8 = arith.constant 127 : i8
  %r = scf.for %i = %m128_8 to %c127_8 step %c1_8 iter_args(%acc = %c0) -> i32 : i8 {
    "expect.range"(%i) {smin = -128, smax = 126} : (i8) -> ()
    %v = arith.addi %acc, %c1 : i32
    scf.yield %v : i32
  }
  "expect.range"(%r) {smin = 255, smax = 255} : (i32) -> ()
  return
}
