// A pointer moves with a counter that is tested at the end.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c8 = arith.constant 8 : i32
  %c12 = arith.constant 12 : i32
  %c1000 = arith.constant 1000 : i32
  cf.br ^body(%c0, %c1000 : i32, i32)
^body(%i: i32, %p: i32):
  "expect.range"(%p) {smin = 912, smax = 1000} : (i32) -> ()
  %np = arith.subi %p, %c8 : i32
  %next = arith.addi %i, %c1 : i32
  %more = arith.cmpi ne, %next, %c12 : i32
  cf.cond_br %more, ^body(%next, %np : i32, i32), ^exit
^exit:
  "expect.range"(%np) {smin = 904, smax = 904} : (i32) -> ()
  return
}
