// Tests of the top bit, by a mask and by a shift.
func.func @case(%x: i32, %y: i32) {
  %m2147483648 = arith.constant -2147483648 : i32
  %c0 = arith.constant 0 : i32
  %c4 = arith.constant 4 : i32
  %top = arith.andi %x, %m2147483648 : i32
  %clear = arith.cmpi eq, %top, %c0 : i32
  scf.if %clear {
    "expect.range"(%x) {smin = 0, smax = 2147483647} : (i32) -> ()
  } else {
    "expect.range"(%x) {smin = -2147483648, smax = -1} : (i32) -> ()
  }
  %high = arith.shrui %y, %c4 : i32
  %zero = arith.cmpi eq, %high, %c0 : i32
  scf.if %zero {
    "expect.range"(%y) {smin = 0, smax = 15} : (i32) -> ()
  }
  return
}
