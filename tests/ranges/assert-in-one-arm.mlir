// An arm that asserts the opposite of its own test never ends.
func.func @case(%x: i32, %y: i32) {
  %c64 = arith.constant 64 : i32
  %false = arith.constant false
  %big = arith.cmpi uge, %x, %c64 : i32
  scf.if %big {
    cf.assert %false, "out of range"
  }
  "expect.range"(%x) {smin = 0, smax = 63} : (i32) -> ()
  return
}
