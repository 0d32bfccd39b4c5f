// A later test of the limit also bounds the value that is below it.
func.func @case(%x: i32, %y: i32) {
  %c100 = arith.constant 100 : i32
  %a = arith.cmpi ult, %x, %y : i32
  %b = arith.cmpi ult, %y, %c100 : i32
  %both = arith.andi %a, %b : i1
  scf.if %both {
    "expect.range"(%x) {smin = 0, smax = 98} : (i32) -> ()
    "expect.range"(%y) {smin = 1, smax = 99} : (i32) -> ()
  }
  return
}
