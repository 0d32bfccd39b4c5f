// A search counts its steps until it finds something.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c4 = arith.constant 4 : i32
  %c30 = arith.constant 30 : i32
  cf.br ^head(%c0, %c0 : i32, i32)
^head(%i: i32, %cost: i32):
  %more = arith.cmpi slt, %i, %c30 : i32
  cf.cond_br %more, ^body, ^exit(%cost : i32)
^body:
  %found = arith.cmpi eq, %i, %x : i32
  cf.cond_br %found, ^exit(%cost : i32), ^latch
^latch:
  %next = arith.addi %i, %c1 : i32
  %spent = arith.addi %cost, %c4 : i32
  cf.br ^head(%next, %spent : i32, i32)
^exit(%total: i32):
  "expect.range"(%total) {smin = 0, smax = 120} : (i32) -> ()
  return
}
