// The size of a memref is a valid affine symbol only if the size that it was allocated with is one.
// PASSES: --arith-int-range-narrowing=int-bitwidths-supported=8
// COUNT: 0 arith.index_castui

func.func @fill(%n: index, %v: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %low = arith.andi %n, %c7 : index
  affine.for %i = 0 to 4 {
    %size = arith.addi %low, %c1 : index
    %buffer = memref.alloc(%size) : memref<?xi32>
    %length = memref.dim %buffer, %c0 : memref<?xi32>
    affine.for %j = 0 to %length {
      affine.store %v, %buffer[%j] : memref<?xi32>
    }
  }
  return
}
