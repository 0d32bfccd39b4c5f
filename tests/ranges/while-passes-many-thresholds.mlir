// A counter is compared with several constants on its way to its limit.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c10 = arith.constant 10 : i32
  %c20 = arith.constant 20 : i32
  %c30 = arith.constant 30 : i32
  %c40 = arith.constant 40 : i32
  %c100 = arith.constant 100 : i32
  cf.br ^head(%c0 : i32)
^head(%i: i32):
  %done = arith.cmpi eq, %i, %c100 : i32
  cf.cond_br %done, ^exit, ^first
^first:
  %a = arith.cmpi eq, %i, %c10 : i32
  cf.cond_br %a, ^latch, ^second
^second:
  %b = arith.cmpi eq, %i, %c20 : i32
  cf.cond_br %b, ^latch, ^third
^third:
  %c = arith.cmpi eq, %i, %c30 : i32
  cf.cond_br %c, ^latch, ^fourth
^fourth:
  %d = arith.cmpi eq, %i, %c40 : i32
  cf.cond_br %d, ^latch, ^latch
^latch:
  "expect.range"(%i) {smin = 0, smax = 99} : (i32) -> ()
  %next = arith.addi %i, %c1 : i32
  cf.br ^head(%next : i32)
^exit:
  "expect.range"(%i) {smin = 100, smax = 100} : (i32) -> ()
  return
}
