// Both stores go between the call and the branch, the second with its address.

func.func private @decide() -> i1

func.func @store_pair(%pair: memref<2xi32>, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %which = call @decide() : () -> i1
  cf.cond_br %which, ^left, ^right
^left:
  memref.store %x, %pair[%c0] : memref<2xi32>
  %left = memref.subview %pair[1] [1] [1] : memref<2xi32> to memref<1xi32, strided<[1], offset: 1>>
  memref.store %y, %left[%c0] : memref<1xi32, strided<[1], offset: 1>>
  cf.br ^join
^right:
  memref.store %x, %pair[%c0] : memref<2xi32>
  %right = memref.subview %pair[1] [1] [1] : memref<2xi32> to memref<1xi32, strided<[1], offset: 1>>
  memref.store %y, %right[%c0] : memref<1xi32, strided<[1], offset: 1>>
  cf.br ^join
^join:
  return
}
