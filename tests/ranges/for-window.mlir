// A loop from a base to that base plus a constant has a known number of trips.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c8 = arith.constant 8 : i32
  %c1023 = arith.constant 1023 : i32
  %base = arith.andi %x, %c1023 : i32
  %end = arith.addi %base, %c8 : i32
  %r = scf.for %i = %base to %end step %c1 iter_args(%count = %c0) -> i32 : i32 {
    %offset = arith.subi %i, %base : i32
    "expect.range"(%offset) {smin = 0, smax = 7} : (i32) -> ()
    "expect.range"(%count) {smin = 0, smax = 7} : (i32) -> ()
    %v = arith.addi %count, %c1 : i32
    scf.yield %v : i32
  }
  "expect.range"(%r) {smin = 8, smax = 8} : (i32) -> ()
  return
}
