// A switch is the loop's only test.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  cf.br ^head(%c0 : i32)
^head(%i: i32):
  cf.switch %i : i32, [default: ^body, 25: ^exit]
^body:
  "expect.range"(%i) {smin = 0, smax = 24} : (i32) -> ()
  %next = arith.addi %i, %c1 : i32
  cf.br ^head(%next : i32)
^exit:
  "expect.range"(%i) {smin = 25, smax = 25} : (i32) -> ()
  return
}
