// Remainders never exceed the first operands.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c63 = arith.constant 63 : i32
  %c255 = arith.constant 255 : i32
  %p = arith.andi %x, %c255 : i32
  %q = arith.andi %y, %c63 : i32
  %r, %s = scf.while (%a = %p, %b = %q) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi ne, %b, %c0 : i32
    scf.condition(%more) %a, %b : i32, i32
  } do {
  ^bb0(%u: i32, %v: i32):
    "expect.range"(%v) {smin = 1, smax = 63} : (i32) -> ()
    %rest = arith.remui %u, %v : i32
    scf.yield %v, %rest : i32, i32
  }
  "expect.range"(%r) {smin = 0, smax = 255} : (i32) -> ()
  "expect.range"(%s) {smin = 0, smax = 0} : (i32) -> ()
  return
}
