// An offset into a tile, and the position that it gives.
func.func @case(%x: i32, %y: i32) {
  %i0 = arith.constant 0 : index
  %i4 = arith.constant 4 : index
  %i32 = arith.constant 32 : index
  %i96 = arith.constant 96 : index
  scf.for %i = %i0 to %i96 step %i32 {
    %end = arith.addi %i, %i32 : index
    scf.for %j = %i to %end step %i4 {
      %offset = arith.subi %j, %i : index
      "expect.range"(%j) {smin = 0, smax = 92} : (index) -> ()
      "expect.range"(%offset) {smin = 0, smax = 28} : (index) -> ()
    }
  }
  return
}
