// The guard around a loop bounds its trips.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c6 = arith.constant 6 : i32
  %c9 = arith.constant 9 : i32
  %few = arith.cmpi ult, %x, %c9 : i32
  scf.if %few {
    %r = scf.for %i = %c0 to %x step %c2 iter_args(%acc = %c1) -> i32 : i32 {
      %v = arith.addi %acc, %c6 : i32
      scf.yield %v : i32
    }
    "expect.range"(%r) {smin = 1, smax = 25} : (i32) -> ()
  }
  return
}
