// A test of a remainder or a mask gives a stride.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c3 = arith.constant 3 : i32
  %c7 = arith.constant 7 : i32
  %c10 = arith.constant 10 : i32
  %c127 = arith.constant 127 : i32
  %v = arith.andi %x, %c127 : i32
  %rest = arith.remui %v, %c10 : i32
  %three = arith.cmpi eq, %rest, %c3 : i32
  scf.if %three {
    "expect.range"(%v) {smin = 3, smax = 123} : (i32) -> ()
  }
  %low = arith.andi %v, %c7 : i32
  %aligned = arith.cmpi eq, %low, %c0 : i32
  scf.if %aligned {
    "expect.range"(%v) {smin = 0, smax = 120} : (i32) -> ()
  }
  return
}
