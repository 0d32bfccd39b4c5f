// An scf.if in a loop in a region of several blocks. The second carried value is never used, and
// neither is what %scratch holds.
func.func @nested(%flag: i1) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %kept = memref.alloca() : memref<index>
  %scratch = memref.alloca() : memref<index>
  memref.store %c0, %kept[] : memref<index>
  %result = scf.execute_region -> index {
    cf.cond_br %flag, ^loop, ^done(%c0 : index)
  ^loop:
    %r:2 = scf.for %i = %c0 to %c4 step %c1 iter_args(%last = %c0, %spare = %c1) -> (index, index) {
      %small = arith.cmpi ult, %i, %c1 : index
      %pick:2 = scf.if %small -> (index, index) {
        memref.store %i, %kept[] : memref<index>
        scf.yield %last, %spare : index, index
      } else {
        memref.store %i, %scratch[] : memref<index>
        %square = arith.muli %i, %i : index
        scf.yield %i, %square : index, index
      }
      scf.yield %pick#0, %pick#1 : index, index
    }
    cf.br ^done(%r#0 : index)
  ^done(%chosen: index):
    scf.yield %chosen : index
  }
  %stored = memref.load %kept[] : memref<index>
  return %result, %stored : index, index
}
