// A ring index that falls and starts again at the top.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c5 = arith.constant 5 : i32
  %c11 = arith.constant 11 : i32
  %c255 = arith.constant 255 : i32
  %n = arith.andi %x, %c255 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%at = %c5) -> i32 : i32 {
    "expect.range"(%at) {smin = 0, smax = 11} : (i32) -> ()
    %first = arith.cmpi eq, %at, %c0 : i32
    %down = arith.subi %at, %c1 : i32
    %v = arith.select %first, %c11, %down : i32
    scf.yield %v : i32
  }
  return
}
