// An unsigned loop passes the signed maximum.
func.func @case(%x: i32, %y: i32) {
  %c7_i8 = arith.constant 7 : i8
  %c100_i8 = arith.constant 100 : i8
  %c240_i8 = arith.constant 240 : i8
  scf.for unsigned %i = %c100_i8 to %c240_i8 step %c7_i8 : i8 {
    %wide = arith.extui %i : i8 to i32
    "expect.range"(%wide) {smin = 100, smax = 233} : (i32) -> ()
  }
  return
}
