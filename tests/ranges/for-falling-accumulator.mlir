// A carried value falls by a constant.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c3 = arith.constant 3 : i32
  %c7 = arith.constant 7 : i32
  %c10 = arith.constant 10 : i32
  %c20 = arith.constant 20 : i32
  %r = scf.for %i = %c0 to %c10 step %c3 iter_args(%acc = %c20) -> i32 : i32 {
    "expect.range"(%acc) {smin = -1, smax = 20} : (i32) -> ()
    %v = arith.subi %acc, %c7 : i32
    scf.yield %v : i32
  }
  "expect.range"(%r) {smin = -8, smax = -8} : (i32) -> ()
  return
}
