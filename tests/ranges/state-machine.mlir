// A switch in a loop visits only some states.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  cf.br ^head(%c0 : i32)
^head(%state: i32):
  "expect.range"(%state) {smin = 0, smax = 2} : (i32) -> ()
  cf.switch %state : i32, [default: ^wild, 0: ^head(%c1 : i32), 1: ^head(%c2 : i32), 2: ^exit]
^wild:
  cf.br ^head(%x : i32)
^exit:
  "expect.range"(%state) {smin = 2, smax = 2} : (i32) -> ()
  return
}
