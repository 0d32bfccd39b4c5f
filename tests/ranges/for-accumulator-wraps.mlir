// A sum that wraps round has no bounds.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c300 = arith.constant 300 : i32
  %c0_8 = arith.constant 0 : i8
  %c1_8 = arith.constant 1 : i8
  %r = scf.for %i = %c0 to %c300 step %c1 iter_args(%acc = %c0_8) -> i8 : i32 {
    "expect.range"(%acc) {smin = -128, smax = 127} : (i8) -> ()
    %v = arith.addi %acc, %c1_8 : i8
    scf.yield %v : i8
  }
  "expect.range"(%r) {smin = 44, smax = 44} : (i8) -> ()
  return
}
