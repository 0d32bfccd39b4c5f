// Two carried values change places on each trip.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %c7 = arith.constant 7 : i32
  %c40 = arith.constant 40 : i32
  %n = arith.andi %x, %c7 : i32
  %r, %s = scf.for %i = %c0 to %n step %c1 iter_args(%a = %c3, %b = %c40) -> (i32, i32) : i32 {
    scf.yield %b, %a : i32, i32
  }
  "expect.range"(%r) {smin = 3, smax = 40} : (i32) -> ()
  "expect.range"(%s) {smin = 3, smax = 40} : (i32) -> ()
  return
}
