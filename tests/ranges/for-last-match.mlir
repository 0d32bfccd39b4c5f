// A carried value takes on the counter on some trips.
func.func @case(%x: i32, %y: i32) {
  %m1 = arith.constant -1 : i32
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c200 = arith.constant 200 : i32
  %r = scf.for %i = %c0 to %c200 step %c1 iter_args(%at = %m1) -> i32 : i32 {
    %hit = arith.cmpi eq, %i, %x : i32
    %v = arith.select %hit, %i, %at : i32
    scf.yield %v : i32
  }
  "expect.range"(%r) {smin = -1, smax = 199} : (i32) -> ()
  return
}
