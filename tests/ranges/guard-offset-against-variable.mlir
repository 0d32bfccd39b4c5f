// An offset is compared with a limit that is a range.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c4 = arith.constant 4 : i32
  %c50 = arith.constant 50 : i32
  %c255 = arith.constant 255 : i32
  %n_low = arith.maxsi %y, %c0 : i32
  %n = arith.minsi %n_low, %c50 : i32
  %v = arith.andi %x, %c255 : i32
  %end = arith.addi %v, %c4 : i32
  %fits = arith.cmpi sle, %end, %n : i32
  scf.if %fits {
    "expect.range"(%v) {smin = 0, smax = 46} : (i32) -> ()
    "expect.range"(%n) {smin = 4, smax = 50} : (i32) -> ()
  }
  return
}
