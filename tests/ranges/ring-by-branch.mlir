// A ring index that is tested before it moves.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %c11 = arith.constant 11 : i32
  %c255 = arith.constant 255 : i32
  %n = arith.andi %x, %c255 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%k = %c3) -> i32 : i32 {
    %last = arith.cmpi eq, %k, %c11 : i32
    %v = scf.if %last -> i32 {
      scf.yield %c3 : i32
    } else {
      %up = arith.addi %k, %c1 : i32
      scf.yield %up : i32
    }
    scf.yield %v : i32
  }
  "expect.range"(%r) {smin = 3, smax = 11} : (i32) -> ()
  return
}
