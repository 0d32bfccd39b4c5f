// A loop of branches with two back edges.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %c40 = arith.constant 40 : i32
  cf.br ^head(%c0 : i32)
^head(%i: i32):
  %more = arith.cmpi slt, %i, %c40 : i32
  cf.cond_br %more, ^body, ^exit
^body:
  "expect.range"(%i) {smin = 0, smax = 39} : (i32) -> ()
  %skip = arith.cmpi eq, %i, %x : i32
  %one = arith.addi %i, %c1 : i32
  cf.cond_br %skip, ^jump, ^head(%one : i32)
^jump:
  %three = arith.addi %i, %c3 : i32
  cf.br ^head(%three : i32)
^exit:
  "expect.range"(%i) {smin = 40, smax = 42} : (i32) -> ()
  return
}
