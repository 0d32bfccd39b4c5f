// A falling cycle with two entries and a test in each block.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c41 = arith.constant 41 : i32
  %c50 = arith.constant 50 : i32
  %side = arith.cmpi slt, %x, %c0 : i32
  cf.cond_br %side, ^a(%c50 : i32), ^b(%c41 : i32)
^a(%i: i32):
  "expect.range"(%i) {smin = 0, smax = 50} : (i32) -> ()
  %go = arith.cmpi sgt, %i, %c0 : i32
  %i_less = arith.subi %i, %c1 : i32
  cf.cond_br %go, ^b(%i_less : i32), ^exit(%i : i32)
^b(%j: i32):
  "expect.range"(%j) {smin = 1, smax = 49} : (i32) -> ()
  %on = arith.cmpi sgt, %j, %c0 : i32
  %j_less = arith.subi %j, %c1 : i32
  cf.cond_br %on, ^a(%j_less : i32), ^exit(%j : i32)
^exit(%r: i32):
  %known = arith.cmpi ule, %r, %c0 : i32
  "expect.range"(%known) {smin = -1, smax = -1} : (i1) -> ()
  return
}
