// One test of an or bounds both operands.
func.func @case(%x: i32, %y: i32) {
  %c256 = arith.constant 256 : i32
  %bits = arith.ori %x, %y : i32
  %small = arith.cmpi ult, %bits, %c256 : i32
  scf.if %small {
    "expect.range"(%x) {smin = 0, smax = 255} : (i32) -> ()
    "expect.range"(%y) {smin = 0, smax = 255} : (i32) -> ()
  }
  return
}
