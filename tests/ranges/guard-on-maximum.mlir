// A maximum below a limit puts both operands below it.
func.func @case(%x: i32, %y: i32) {
  %c32 = arith.constant 32 : i32
  %most = arith.maxui %x, %y : i32
  %small = arith.cmpi ult, %most, %c32 : i32
  scf.if %small {
    "expect.range"(%x) {smin = 0, smax = 31} : (i32) -> ()
    "expect.range"(%y) {smin = 0, smax = 31} : (i32) -> ()
  }
  return
}
