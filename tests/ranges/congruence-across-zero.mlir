// A stride of three holds for negative values.
func.func @case(%x: i32, %y: i32) {
  %m50 = arith.constant -50 : i32
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %c6 = arith.constant 6 : i32
  %c50 = arith.constant 50 : i32
  %v_low = arith.maxsi %x, %m50 : i32
  %v = arith.minsi %v_low, %c50 : i32
  %t = arith.muli %v, %c3 : i32
  %u = arith.addi %t, %c1 : i32
  %neg = arith.cmpi slt, %u, %c0 : i32
  scf.if %neg {
    "expect.range"(%u) {smin = -149, smax = -2} : (i32) -> ()
  } else {
    "expect.range"(%u) {smin = 1, smax = 151} : (i32) -> ()
  }
  %scaled = arith.muli %v, %c6 : i32
  %rest = arith.remsi %scaled, %c3 : i32
  "expect.range"(%rest) {smin = 0, smax = 0} : (i32) -> ()
  return
}
