// The inner loop carries the outer counter, and hands it back.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c5 = arith.constant 5 : i32
  %c10 = arith.constant 10 : i32
  cf.br ^outer(%c0 : i32)
^outer(%i: i32):
  %more = arith.cmpi slt, %i, %c10 : i32
  cf.cond_br %more, ^inner(%i, %c0 : i32, i32), ^exit
^inner(%kept: i32, %j: i32):
  %in = arith.cmpi slt, %j, %c5 : i32
  cf.cond_br %in, ^body, ^latch
^body:
  "expect.range"(%kept) {smin = 0, smax = 9} : (i32) -> ()
  "expect.range"(%j) {smin = 0, smax = 4} : (i32) -> ()
  %nj = arith.addi %j, %c1 : i32
  cf.br ^inner(%kept, %nj : i32, i32)
^latch:
  %ni = arith.addi %kept, %c1 : i32
  cf.br ^outer(%ni : i32)
^exit:
  "expect.range"(%i) {smin = 10, smax = 10} : (i32) -> ()
  return
}
