// A triangular nest decides the check against the outer limit.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c31 = arith.constant 31 : i32
  %n = arith.andi %x, %c31 : i32
  scf.for %i = %c0 to %n step %c1 : i32 {
    scf.for %j = %c0 to %i step %c1 : i32 {
      %in = arith.cmpi slt, %j, %n : i32
      %out = arith.cmpi uge, %j, %n : i32
      "expect.range"(%in) {smin = -1, smax = -1} : (i1) -> ()
      "expect.range"(%out) {smin = 0, smax = 0} : (i1) -> ()
    }
  }
  return
}
