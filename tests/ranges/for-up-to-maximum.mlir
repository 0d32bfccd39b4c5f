// The last increment would wrap, and is not made.
func.func @case(%x: i32, %y: i32) {
  %c9_8 = arith.constant 9 : i8
  %c100_8 = arith.constant 100 : i8
  %c127_8 = arith.constant 127 : i8
  scf.for %i = %c100_8 to %c127_8 step %c9_8 : i8 {
    "expect.range"(%i) {smin = 100, smax = 118} : (i8) -> ()
  }
  return
}
