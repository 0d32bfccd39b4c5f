// A ring index that moves by four.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c4 = arith.constant 4 : i32
  %c64 = arith.constant 64 : i32
  %c255 = arith.constant 255 : i32
  %n = arith.andi %x, %c255 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%at = %c0) -> i32 : i32 {
    "expect.range"(%at) {smin = 0, smax = 60} : (i32) -> ()
    %up = arith.addi %at, %c4 : i32
    %end = arith.cmpi eq, %up, %c64 : i32
    %v = arith.select %end, %c0, %up : i32
    scf.yield %v : i32
  }
  return
}
