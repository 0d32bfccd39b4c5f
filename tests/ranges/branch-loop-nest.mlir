// Two rotated loops of branches, one inside the other.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c12 = arith.constant 12 : i32
  %c16 = arith.constant 16 : i32
  cf.br ^outer(%c0 : i32)
^outer(%i: i32):
  cf.br ^inner(%c0 : i32)
^inner(%j: i32):
  %row = arith.muli %i, %c16 : i32
  %at = arith.addi %row, %j : i32
  "expect.range"(%at) {smin = 0, smax = 191} : (i32) -> ()
  %j1 = arith.addi %j, %c1 : i32
  %end = arith.cmpi eq, %j1, %c16 : i32
  cf.cond_br %end, ^latch, ^inner(%j1 : i32)
^latch:
  %i1 = arith.addi %i, %c1 : i32
  %last = arith.cmpi eq, %i1, %c12 : i32
  cf.cond_br %last, ^exit, ^outer(%i1 : i32)
^exit:
  "expect.range"(%i1) {smin = 12, smax = 12} : (i32) -> ()
  return
}
