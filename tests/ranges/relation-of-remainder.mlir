// A remainder is below its divisor, and a minimum is within both operands.
func.func @case(%x: i32, %y: i32) {
  %c1 = arith.constant 1 : i32
  %n = arith.maxui %y, %c1 : i32
  %slot = arith.remui %x, %n : i32
  %in = arith.cmpi ult, %slot, %n : i32
  "expect.range"(%in) {smin = -1, smax = -1} : (i1) -> ()
  %least = arith.minsi %x, %y : i32
  %within = arith.cmpi sle, %least, %y : i32
  "expect.range"(%within) {smin = -1, smax = -1} : (i1) -> ()
  return
}
