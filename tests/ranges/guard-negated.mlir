// A test that is inverted before the branch.
func.func @case(%x: i32, %y: i32) {
  %m7 = arith.constant -7 : i32
  %c100 = arith.constant 100 : i32
  %true = arith.constant true
  %v = arith.remsi %x, %c100 : i32
  %low = arith.cmpi sle, %v, %m7 : i32
  %high = arith.xori %low, %true : i1
  scf.if %high {
    "expect.range"(%v) {smin = -6, smax = 99} : (i32) -> ()
  } else {
    "expect.range"(%v) {smin = -99, smax = -7} : (i32) -> ()
  }
  return
}
