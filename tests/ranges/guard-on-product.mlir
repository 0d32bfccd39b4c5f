// A test of a scaled value bounds the value.
func.func @case(%x: i32, %y: i32) {
  %c8 = arith.constant 8 : i32
  %c12 = arith.constant 12 : i32
  %c1000 = arith.constant 1000 : i32
  %c1023 = arith.constant 1023 : i32
  %a = arith.andi %x, %c1023 : i32
  %scaled = arith.muli %a, %c12 : i32
  %end = arith.addi %scaled, %c8 : i32
  %fits = arith.cmpi sle, %end, %c1000 : i32
  scf.if %fits {
    "expect.range"(%a) {smin = 0, smax = 82} : (i32) -> ()
    "expect.range"(%scaled) {smin = 0, smax = 984} : (i32) -> ()
  } else {
    "expect.range"(%a) {smin = 83, smax = 1023} : (i32) -> ()
  }
  return
}
