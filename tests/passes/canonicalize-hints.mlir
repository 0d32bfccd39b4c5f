// A decided branch leaves a loop's hints, and nothing else, to the jump that replaces it.
// PASSES: --canonicalize

func.func @discardable(%x: i32) {
  %true = arith.constant true
  cf.br ^trip
^trip:
  vector.print %x : i32
  cf.cond_br %true, ^trip, ^end {llvm.loop_annotation = #llvm.loop_annotation<mustProgress = true>, loop_annotation = "another tool's"}
^end:
  return
}

llvm.func @property(%x: i32, %p: !llvm.ptr) {
  %true = llvm.mlir.constant(true) : i1
  llvm.br ^trip
^trip:
  llvm.store volatile %x, %p : i32, !llvm.ptr
  llvm.cond_br %true, ^trip, ^end {loop_annotation = #llvm.loop_annotation<mustProgress = true>}
^end:
  llvm.return
}
