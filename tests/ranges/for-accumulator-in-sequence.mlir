// The second loop adds to the first one's sum.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %c5 = arith.constant 5 : i32
  %c7 = arith.constant 7 : i32
  %c10 = arith.constant 10 : i32
  %d = arith.andi %x, %c3 : i32
  %r = scf.for %i = %c0 to %c10 step %c1 iter_args(%a = %c0) -> i32 : i32 {
    %v = arith.addi %a, %d : i32
    scf.yield %v : i32
  }
  %s = scf.for %i = %c0 to %c7 step %c1 iter_args(%a = %r) -> i32 : i32 {
    %v = arith.addi %a, %c5 : i32
    "expect.range"(%v) {smin = 5, smax = 65} : (i32) -> ()
    scf.yield %v : i32
  }
  "expect.range"(%s) {smin = 35, smax = 65} : (i32) -> ()
  return
}
