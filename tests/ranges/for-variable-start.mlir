// The start is a range with a stride.
func.func @case(%x: i32, %y: i32) {
  %c8 = arith.constant 8 : i32
  %c12 = arith.constant 12 : i32
  %c50 = arith.constant 50 : i32
  %low = arith.andi %x, %c12 : i32
  scf.for %i = %low to %c50 step %c8 : i32 {
    "expect.range"(%i) {smin = 0, smax = 48} : (i32) -> ()
  }
  return
}
