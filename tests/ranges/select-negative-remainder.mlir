// A remainder is moved up when it is negative.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c10 = arith.constant 10 : i32
  %r = arith.remsi %x, %c10 : i32
  %neg = arith.cmpi slt, %r, %c0 : i32
  %up = arith.addi %r, %c10 : i32
  %v = arith.select %neg, %up, %r : i32
  "expect.range"(%v) {smin = 0, smax = 9} : (i32) -> ()
  return
}
