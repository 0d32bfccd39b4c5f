// The incremented value is tested for inequality.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c4 = arith.constant 4 : i32
  %c256 = arith.constant 256 : i32
  cf.br ^body(%c0 : i32)
^body(%i: i32):
  "expect.range"(%i) {smin = 0, smax = 252} : (i32) -> ()
  %next = arith.addi %i, %c4 : i32
  %done = arith.cmpi eq, %next, %c256 : i32
  cf.cond_br %done, ^exit, ^body(%next : i32)
^exit:
  "expect.range"(%i) {smin = 252, smax = 252} : (i32) -> ()
  "expect.range"(%next) {smin = 256, smax = 256} : (i32) -> ()
  return
}
