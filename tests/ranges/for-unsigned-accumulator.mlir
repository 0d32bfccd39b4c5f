// An unsigned loop of more trips than the signed maximum.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c2 = arith.constant 2 : i32
  %c1_8 = arith.constant 1 : i8
  %c10_8 = arith.constant 10 : i8
  %c250_8 = arith.constant 250 : i8
  %r = scf.for unsigned %i = %c10_8 to %c250_8 step %c1_8 iter_args(%acc = %c0) -> i32 : i8 {
    %v = arith.addi %acc, %c2 : i32
    scf.yield %v : i32
  }
  "expect.range"(%r) {smin = 480, smax = 480} : (i32) -> ()
  return
}
