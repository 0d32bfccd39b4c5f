// The limit is tested inside the test that uses it.
func.func @case(%x: i32, %y: i32) {
  %c100 = arith.constant 100 : i32
  %a = arith.cmpi ult, %x, %y : i32
  scf.if %a {
    %b = arith.cmpi ule, %y, %c100 : i32
    scf.if %b {
      "expect.range"(%x) {smin = 0, smax = 99} : (i32) -> ()
      "expect.range"(%y) {smin = 1, smax = 100} : (i32) -> ()
    }
  }
  return
}
