// A test of a quotient or a shift bounds the dividend.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c4 = arith.constant 4 : i32
  %c5 = arith.constant 5 : i32
  %c10 = arith.constant 10 : i32
  %tens = arith.divsi %x, %c10 : i32
  %four = arith.cmpi eq, %tens, %c4 : i32
  scf.if %four {
    "expect.range"(%x) {smin = 40, smax = 49} : (i32) -> ()
  }
  %high = arith.shrui %y, %c5 : i32
  %none = arith.cmpi eq, %high, %c0 : i32
  scf.if %none {
    "expect.range"(%y) {smin = 0, smax = 31} : (i32) -> ()
  }
  return
}
