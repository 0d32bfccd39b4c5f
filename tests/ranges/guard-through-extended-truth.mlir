// A comparison is widened and tested against zero, as C does.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c3 = arith.constant 3 : i32
  %c9 = arith.constant 9 : i32
  %c12 = arith.constant 12 : i32
  %less = arith.cmpi ult, %x, %c12 : i32
  %wide = arith.extui %less : i1 to i32
  %set = arith.cmpi ne, %wide, %c0 : i32
  scf.if %set {
    "expect.range"(%x) {smin = 0, smax = 11} : (i32) -> ()
  }
  %a = arith.cmpi sgt, %y, %c3 : i32
  %b = arith.cmpi slt, %y, %c9 : i32
  %wa = arith.extui %a : i1 to i32
  %wb = arith.extui %b : i1 to i32
  %both = arith.andi %wa, %wb : i32
  %clear = arith.cmpi eq, %both, %c0 : i32
  scf.if %clear {
  } else {
    "expect.range"(%y) {smin = 4, smax = 8} : (i32) -> ()
  }
  return
}
