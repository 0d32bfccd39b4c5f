// The selector is a truncated difference.
func.func @case(%x: i32, %y: i32) {
  %c40 = arith.constant 40 : i32
  %c127 = arith.constant 127 : i32
  %v = arith.andi %x, %c127 : i32
  %d = arith.subi %v, %c40 : i32
  %s = arith.trunci %d : i32 to i8
  cf.switch %s : i8, [default: ^rest, 3: ^three, -40: ^zero, 87: ^top]
^three:
  "expect.range"(%v) {smin = 43, smax = 43} : (i32) -> ()
  return
^zero:
  "expect.range"(%v) {smin = 0, smax = 0} : (i32) -> ()
  return
^top:
  "expect.range"(%v) {smin = 127, smax = 127} : (i32) -> ()
  return
^rest:
  "expect.range"(%v) {smin = 1, smax = 126} : (i32) -> ()
  return
}
