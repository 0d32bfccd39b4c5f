// Too few operands for a map.
func.func @f(%n: index) {
  %0 = affine.apply affine_map<(i)[s] -> (i + s)>(%n)
  return
}
// -----
// Two results where one is needed.
func.func @f(%n: index) {
  %0 = affine.apply affine_map<(i) -> (i, i)>(%n)
  return
}
// -----
// A bound with no result.
func.func @f() {
  affine.for %i = 0 to affine_map<() -> ()>() {}
  return
}
// -----
// Too few operands for a set.
func.func @f() {
  affine.if affine_set<(i) : (i >= 0)>() {}
  return
}
// -----
// Too few subscripts.
func.func @f(%m: memref<2x2xi8>) {
  %0 = affine.load %m[0] : memref<2x2xi8>
  return
}
// -----
// A loop with no induction variable.
func.func @f() {
  "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = affine_map<() -> (1)>}> ({ affine.yield }) : () -> ()
  return
}
// -----
// A dimension with no bounds.
func.func @f() {
  affine.parallel (%i, %j) = (0) to (4) {}
  return
}
// -----
// A result with no reduction.
func.func @f(%a: i8) {
  %0 = affine.parallel (%i) = (0) to (4) -> i8 { affine.yield %a : i8 }
  return
}
// -----
// A reduction of another type.
func.func @f(%a: i8) {
  %0 = affine.parallel (%i) = (0) to (4) reduce ("addi") -> i16 { affine.yield %a : i8 }
  return
}
// -----
// A basis that is too long.
func.func @f(%n: index) {
  %0 = affine.linearize_index [%n] by (2, 2) : index
  return
}
// -----
// A basis with a zero.
func.func @f(%n: index) {
  %0:2 = affine.delinearize_index %n into (2, 0) : index, index
  return
}
// -----
// A transfer with one stride.
func.func @f(%m: memref<i8>, %n: index) {
  affine.dma_start %m[], %m[], %m[], %n, %n : memref<i8>, memref<i8>, memref<i8>
  return
}
