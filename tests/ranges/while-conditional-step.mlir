// A counter that moves on some trips, and is reset at a limit.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c60 = arith.constant 60 : i32
  %c255 = arith.constant 255 : i32
  %n = arith.andi %x, %c255 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%k = %c0) -> i32 : i32 {
    %full = arith.cmpi sge, %k, %c60 : i32
    %v = scf.if %full -> i32 {
      scf.yield %c0 : i32
    } else {
      %up = arith.addi %k, %c1 : i32
      scf.yield %up : i32
    }
    "expect.range"(%k) {smin = 0, smax = 60} : (i32) -> ()
    scf.yield %v : i32
  }
  "expect.range"(%r) {smin = 0, smax = 60} : (i32) -> ()
  return
}
