// A counted nest whose inner limit is the outer counter.
func.func @case(%x: i32, %y: i32) {
  %i0 = arith.constant 0 : index
  %i1 = arith.constant 1 : index
  %i16 = arith.constant 16 : index
  scf.for %i = %i0 to %i16 step %i1 {
    scf.for %j = %i0 to %i step %i1 {
      %gap = arith.subi %i, %j : index
      "expect.range"(%i) {smin = 1, smax = 15} : (index) -> ()
      "expect.range"(%j) {smin = 0, smax = 14} : (index) -> ()
      "expect.range"(%gap) {smin = 1, smax = 15} : (index) -> ()
    }
  }
  return
}
