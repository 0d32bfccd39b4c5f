// An offset carried through three loops.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %i0 = arith.constant 0 : index
  %i1 = arith.constant 1 : index
  %i2 = arith.constant 2 : index
  %i4 = arith.constant 4 : index
  %i5 = arith.constant 5 : index
  %i6 = arith.constant 6 : index
  %r = scf.for %i = %i0 to %i4 step %i1 iter_args(%a = %c0) -> i32 {
    %s = scf.for %j = %i0 to %i5 step %i1 iter_args(%b = %a) -> i32 {
      %t = scf.for %k = %i0 to %i6 step %i2 iter_args(%c = %b) -> i32 {
        "expect.range"(%c) {smin = 0, smax = 121} : (i32) -> ()
        %v = arith.addi %c, %c2 : i32
        scf.yield %v : i32
      }
      scf.yield %t : i32
    }
    %bumped = arith.addi %s, %c1 : i32
    scf.yield %bumped : i32
  }
  "expect.range"(%r) {smin = 124, smax = 124} : (i32) -> ()
  return
}
