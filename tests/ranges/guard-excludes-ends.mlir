// Inequalities trim a range from both ends.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c7 = arith.constant 7 : i32
  %v = arith.andi %x, %c7 : i32
  %a = arith.cmpi ne, %v, %c0 : i32
  %b = arith.cmpi ne, %v, %c1 : i32
  %c = arith.cmpi ne, %v, %c7 : i32
  %ab = arith.andi %a, %b : i1
  %all = arith.andi %ab, %c : i1
  scf.if %all {
    "expect.range"(%v) {smin = 2, smax = 6} : (i32) -> ()
  }
  return
}
