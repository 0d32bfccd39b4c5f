// Each arm asserts a bound, and the code after them gets the looser.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c10 = arith.constant 10 : i32
  %c20 = arith.constant 20 : i32
  %side = arith.cmpi slt, %y, %c0 : i32
  scf.if %side {
    %a = arith.cmpi ult, %x, %c10 : i32
    cf.assert %a, "out of range"
  } else {
    %b = arith.cmpi ult, %x, %c20 : i32
    cf.assert %b, "out of range"
  }
  "expect.range"(%x) {smin = 0, smax = 19} : (i32) -> ()
  return
}
