// A value loses its lowest bit on each trip.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c255 = arith.constant 255 : i32
  %v = arith.andi %x, %c255 : i32
  %r = scf.while (%n = %v) : (i32) -> i32 {
    %more = arith.cmpi ne, %n, %c0 : i32
    scf.condition(%more) %n : i32
  } do {
  ^bb0(%m: i32):
    "expect.range"(%m) {smin = 1, smax = 255} : (i32) -> ()
    %below = arith.subi %m, %c1 : i32
    %less = arith.andi %m, %below : i32
    scf.yield %less : i32
  }
  "expect.range"(%r) {smin = 0, smax = 0} : (i32) -> ()
  return
}
