// A false conjunction leaves what fails either half.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c200 = arith.constant 200 : i32
  %c255 = arith.constant 255 : i32
  %v = arith.andi %x, %c255 : i32
  %a = arith.cmpi sge, %v, %c0 : i32
  %b = arith.cmpi slt, %v, %c200 : i32
  %both = arith.andi %a, %b : i1
  scf.if %both {
    "expect.range"(%v) {smin = 0, smax = 199} : (i32) -> ()
  } else {
    "expect.range"(%v) {smin = 200, smax = 255} : (i32) -> ()
  }
  return
}
