// A test of a select leaves what its arms allow.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c10 = arith.constant 10 : i32
  %c1000 = arith.constant 1000 : i32
  %neg = arith.cmpi slt, %x, %c0 : i32
  %v = arith.select %neg, %c1000, %x : i32
  %small = arith.cmpi slt, %v, %c10 : i32
  scf.if %small {
    "expect.range"(%v) {smin = 0, smax = 9} : (i32) -> ()
  }
  return
}
