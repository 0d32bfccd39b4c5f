// LLVM reads a loop's hints from the jump that ends a trip.
// PASSES: --convert-scf-to-cf

#no_unrolling = #llvm.loop_annotation<unroll = <disable = true>>

func.func @hints(%zero: index, %end: index, %flag: i1) {
  %one = arith.constant 1 : index
  scf.for %i = %zero to %end step %one {
    scf.if %flag {
      vector.print %i : index
    }
  } {llvm.loop_annotation = #no_unrolling, other}
  scf.while : () -> () {
    scf.condition(%flag)
  } do {
    scf.yield
  } attributes {llvm.loop_annotation = #llvm.loop_annotation<mustProgress = true>}
  return
}
