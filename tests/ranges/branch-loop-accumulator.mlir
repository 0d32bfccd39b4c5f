// A count of some trips of a loop of branches.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c16 = arith.constant 16 : i32
  %c99 = arith.constant 99 : i32
  cf.br ^head(%c0, %c0 : i32, i32)
^head(%i: i32, %count: i32):
  %more = arith.cmpi slt, %i, %c16 : i32
  cf.cond_br %more, ^body, ^exit
^body:
  %shifted = arith.shrui %x, %i : i32
  %bit = arith.andi %shifted, %c1 : i32
  %sum = arith.addi %count, %bit : i32
  %next = arith.addi %i, %c1 : i32
  cf.br ^head(%next, %sum : i32, i32)
^exit:
  %low = arith.minsi %count, %c99 : i32
  "expect.range"(%low) {smin = 0, smax = 16} : (i32) -> ()
  return
}
