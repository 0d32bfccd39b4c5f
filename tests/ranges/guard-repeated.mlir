// A bounds check that the loop has already made.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c255 = arith.constant 255 : i32
  %n = arith.andi %x, %c255 : i32
  scf.for %i = %c0 to %n step %c1 : i32 {
    %inside = arith.cmpi ult, %i, %n : i32
    %v = arith.select %inside, %c1, %y : i32
    "expect.range"(%v) {smin = 1, smax = 1} : (i32) -> ()
    %left = arith.subi %n, %i : i32
    "expect.range"(%left) {smin = 1, smax = 255} : (i32) -> ()
  }
  return
}
