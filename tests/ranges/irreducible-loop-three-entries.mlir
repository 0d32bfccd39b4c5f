// A cycle that a switch enters at each of its blocks.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c30 = arith.constant 30 : i32
  cf.switch %x : i32, [default: ^a(%c0 : i32), 1: ^b(%c0 : i32), 2: ^c(%c0 : i32)]
^a(%i: i32):
  %i_more = arith.addi %i, %c1 : i32
  cf.br ^b(%i_more : i32)
^b(%j: i32):
  %j_more = arith.addi %j, %c1 : i32
  cf.br ^c(%j_more : i32)
^c(%k: i32):
  "expect.range"(%k) {smin = 0, smax = 31} : (i32) -> ()
  %more = arith.cmpi slt, %k, %c30 : i32
  cf.cond_br %more, ^a(%k : i32), ^exit
^exit:
  "expect.range"(%k) {smin = 30, smax = 31} : (i32) -> ()
  return
}
