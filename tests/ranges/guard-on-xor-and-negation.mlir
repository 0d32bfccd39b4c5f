// Tests of a complemented and of a negated value.
func.func @case(%x: i32, %y: i32) {
  %m1 = arith.constant -1 : i32
  %c5 = arith.constant 5 : i32
  %c10 = arith.constant 10 : i32
  %c100 = arith.constant 100 : i32
  %flipped = arith.xori %x, %m1 : i32
  %a = arith.cmpi ult, %flipped, %c5 : i32
  scf.if %a {
    "expect.range"(%x) {smin = -5, smax = -1} : (i32) -> ()
  }
  %negated = arith.subi %c100, %y : i32
  %b = arith.cmpi ult, %negated, %c10 : i32
  scf.if %b {
    "expect.range"(%y) {smin = 91, smax = 100} : (i32) -> ()
  }
  return
}
