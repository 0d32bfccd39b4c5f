// A loop that never runs passes its initial value on.
func.func @case(%x: i32, %y: i32) {
  %c1 = arith.constant 1 : i32
  %c7 = arith.constant 7 : i32
  %c9 = arith.constant 9 : i32
  %r = scf.for %i = %c9 to %c9 step %c1 iter_args(%acc = %c7) -> i32 : i32 {
    "expect.unreachable"() : () -> ()
    scf.yield %x : i32
  }
  "expect.range"(%r) {smin = 7, smax = 7} : (i32) -> ()
  return
}
