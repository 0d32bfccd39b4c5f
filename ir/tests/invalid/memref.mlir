// A dynamic size that is not given.
func.func @f() {
  %0 = memref.alloc() : memref<?xi8>
  return
}
// -----
// A symbol of the layout that is not given.
func.func @f() {
  %0 = memref.alloca() : memref<2xi8, strided<[?]>>
  return
}
// -----
// An alignment that is no power of two.
func.func @f() {
  %0 = memref.alloc() {alignment = 3} : memref<i8>
  return
}
// -----
// An initial value of another shape.
"memref.global"() <{initial_value = dense<1> : tensor<3xi8>, sym_name = "g", type = memref<2xi8>}> : () -> ()
// -----
// Too many subscripts.
func.func @f(%m: memref<i8>, %n: index) {
  %0 = memref.load %m[%n] : memref<i8>
  return
}
// -----
// A cast to other elements.
func.func @f(%m: memref<2xi8>) {
  %0 = memref.cast %m : memref<2xi8> to memref<2xi16>
  return
}
// -----
// A copy to another shape.
func.func @f(%a: memref<2xi8>, %b: memref<3xi8>) {
  memref.copy %a, %b : memref<2xi8> to memref<3xi8>
  return
}
// -----
// The size of no dimension.
func.func @f(%m: memref<i8>, %n: index) {
  %0 = memref.dim %m, %n : memref<i8>
  return
}
// -----
// A subview with too few offsets.
func.func @f(%m: memref<4x4xi8>) {
  %0 = memref.subview %m[0] [2, 2] [1, 1] : memref<4x4xi8> to memref<2x2xi8, strided<[4, 1]>>
  return
}
// -----
// A subview that drops a dimension of size 2.
func.func @f(%m: memref<4x4xi8>) {
  %0 = memref.subview %m[0, 0] [2, 2] [1, 1] : memref<4x4xi8> to memref<2xi8>
  return
}
// -----
// Groups out of order.
func.func @f(%m: memref<2x2xi8>) {
  %0 = memref.collapse_shape %m [[1, 0]] : memref<2x2xi8> into memref<4xi8>
  return
}
// -----
// A transposition that repeats a dimension.
func.func @f(%m: memref<2x2xi8>) {
  %0 = memref.transpose %m (i, j) -> (i, i) : memref<2x2xi8> to memref<2x2xi8>
  return
}
// -----
// Metadata with no strides.
func.func @f(%m: memref<2xi8>) {
  %0:3 = memref.extract_strided_metadata %m : memref<2xi8> -> memref<i8>, index, index
  return
}
// -----
// An atomic update that takes no value.
func.func @f(%m: memref<i8>, %a: i8) {
  %0 = memref.generic_atomic_rmw %m[] : memref<i8> { memref.atomic_yield %a : i8 }
  return
}
// -----
// A transfer with no tag.
func.func @f(%m: memref<i8>, %n: index) {
  memref.dma_start %m[], %m[], %n : memref<i8>, memref<i8>
  return
}
