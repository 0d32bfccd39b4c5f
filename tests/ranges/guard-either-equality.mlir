// One of two equalities holds.
func.func @case(%x: i32, %y: i32) {
  %c3 = arith.constant 3 : i32
  %c9 = arith.constant 9 : i32
  %a = arith.cmpi eq, %x, %c3 : i32
  %b = arith.cmpi eq, %x, %c9 : i32
  %either = arith.ori %a, %b : i1
  scf.if %either {
    "expect.range"(%x) {smin = 3, smax = 9} : (i32) -> ()
  }
  return
}
