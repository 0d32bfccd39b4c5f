// The result is the counter's last value.
func.func @case(%x: i32, %y: i32) {
  %m1 = arith.constant -1 : i32
  %c0 = arith.constant 0 : i32
  %c7 = arith.constant 7 : i32
  %c100 = arith.constant 100 : i32
  %r = scf.for %i = %c0 to %c100 step %c7 iter_args(%last = %m1) -> i32 : i32 {
    "expect.range"(%last) {smin = -1, smax = 91} : (i32) -> ()
    scf.yield %i : i32
  }
  "expect.range"(%r) {smin = 98, smax = 98} : (i32) -> ()
  return
}
