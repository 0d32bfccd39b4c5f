// Equal values share their bounds.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c30 = arith.constant 30 : i32
  %c50 = arith.constant 50 : i32
  %c90 = arith.constant 90 : i32
  %a_low = arith.maxsi %x, %c0 : i32
  %a = arith.minsi %a_low, %c50 : i32
  %b_low = arith.maxsi %y, %c30 : i32
  %b = arith.minsi %b_low, %c90 : i32
  %same = arith.cmpi eq, %a, %b : i32
  scf.if %same {
    "expect.range"(%a) {smin = 30, smax = 50} : (i32) -> ()
    "expect.range"(%b) {smin = 30, smax = 50} : (i32) -> ()
  }
  return
}
