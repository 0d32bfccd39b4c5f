// A window whose start is a range.
func.func @case(%x: i32, %y: i32) {
  %c5 = arith.constant 5 : i32
  %c10 = arith.constant 10 : i32
  %c20 = arith.constant 20 : i32
  %base_low = arith.maxsi %y, %c10 : i32
  %base = arith.minsi %base_low, %c20 : i32
  %d = arith.subi %x, %base : i32
  %in = arith.cmpi ult, %d, %c5 : i32
  scf.if %in {
    "expect.range"(%x) {smin = 10, smax = 24} : (i32) -> ()
  }
  return
}
