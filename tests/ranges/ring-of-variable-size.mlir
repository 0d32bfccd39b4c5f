// The size of the ring is a range.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c16 = arith.constant 16 : i32
  %c255 = arith.constant 255 : i32
  %n = arith.andi %x, %c255 : i32
  %size_low = arith.maxsi %y, %c1 : i32
  %size = arith.minsi %size_low, %c16 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%k = %c0) -> i32 : i32 {
    %up = arith.addi %k, %c1 : i32
    %end = arith.cmpi sge, %up, %size : i32
    %v = arith.select %end, %c0, %up : i32
    scf.yield %v : i32
  }
  "expect.range"(%r) {smin = 0, smax = 15} : (i32) -> ()
  return
}
