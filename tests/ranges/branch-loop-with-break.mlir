// A loop of branches with a second way out.
func.func @case(%x: i32, %y: i32) {
  %m1 = arith.constant -1 : i32
  %c0 = arith.constant 0 : i32
  %c3 = arith.constant 3 : i32
  %c48 = arith.constant 48 : i32
  cf.br ^head(%c0 : i32)
^head(%i: i32):
  %done = arith.cmpi sge, %i, %c48 : i32
  cf.cond_br %done, ^exit(%m1 : i32), ^body
^body:
  %found = arith.cmpi eq, %i, %x : i32
  cf.cond_br %found, ^exit(%i : i32), ^latch
^latch:
  %next = arith.addi %i, %c3 : i32
  "expect.range"(%next) {smin = 3, smax = 48} : (i32) -> ()
  cf.br ^head(%next : i32)
^exit(%at: i32):
  "expect.range"(%at) {smin = -1, smax = 45} : (i32) -> ()
  return
}
