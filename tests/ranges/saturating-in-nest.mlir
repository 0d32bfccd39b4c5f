// A clamped count is carried through two loops.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c63 = arith.constant 63 : i32
  %c200 = arith.constant 200 : i32
  %n = arith.andi %x, %c63 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %c0) -> i32 : i32 {
    %s = scf.for %j = %c0 to %n step %c1 iter_args(%b = %a) -> i32 : i32 {
      %up = arith.addi %b, %c1 : i32
      %v = arith.minui %up, %c200 : i32
      scf.yield %v : i32
    }
    scf.yield %s : i32
  }
  "expect.range"(%r) {smin = 0, smax = 200} : (i32) -> ()
  return
}
