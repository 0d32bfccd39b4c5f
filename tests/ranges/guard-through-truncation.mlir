// A test of the low byte bounds a value that fits in it.
func.func @case(%x: i32, %y: i32) {
  %c255 = arith.constant 255 : i32
  %c0_8 = arith.constant 0 : i8
  %v = arith.andi %x, %c255 : i32
  %byte = arith.trunci %v : i32 to i8
  %high = arith.cmpi slt, %byte, %c0_8 : i8
  scf.if %high {
    "expect.range"(%v) {smin = 128, smax = 255} : (i32) -> ()
  } else {
    "expect.range"(%v) {smin = 0, smax = 127} : (i32) -> ()
  }
  return
}
