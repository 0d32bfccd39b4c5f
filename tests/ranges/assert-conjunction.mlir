// An assertion of two bounds, and one between variables.
func.func @case(%x: i32, %y: i32) {
  %c1 = arith.constant 1 : i32
  %c64 = arith.constant 64 : i32
  %a = arith.cmpi sge, %x, %c1 : i32
  %b = arith.cmpi sle, %x, %c64 : i32
  %both = arith.andi %a, %b : i1
  cf.assert %both, "out of range"
  %below = arith.cmpi ult, %y, %x : i32
  cf.assert %below, "out of range"
  "expect.range"(%x) {smin = 1, smax = 64} : (i32) -> ()
  "expect.range"(%y) {smin = 0, smax = 63} : (i32) -> ()
  return
}
