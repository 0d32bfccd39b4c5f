// Too few operands.
func.func @f(%a: i8) {
  %0 = "arith.addi"(%a) : (i8) -> i8
  return
}
// -----
// Too few for a variadic op.
func.func @f() {
  %0 = "memref.load"() : () -> i8
  return
}
// -----
// Too many for an optional operand.
func.func @f(%m: memref<2xi8>, %n: index) {
  %0 = "memref.realloc"(%m, %n, %n) : (memref<2xi8>, index, index) -> memref<?xi8>
  return
}
// -----
// No result.
func.func @f(%a: i8) {
  "arith.addi"(%a, %a) : (i8, i8) -> ()
  return
}
// -----
// A region too many.
func.func @f(%a: i8) {
  %0 = "arith.addi"(%a, %a) ({}) : (i8, i8) -> i8
  return
}
// -----
// No successor.
func.func @f() { "cf.br"() : () -> () }
// -----
// Segments that do not add up.
func.func @f(%n: index) {
  %0 = "memref.alloc"(%n) <{operandSegmentSizes = array<i32: 1, 1>}> : (index) -> memref<?xi8>
  return
}
// -----
// A type of the wrong kind.
func.func @f(%a: f32) {
  %0 = arith.addi %a, %a : f32
  return
}
// -----
// Types that must be equal.
func.func @f(%a: i8, %b: i16) {
  %0 = "arith.addi"(%a, %b) : (i8, i16) -> i8
  return
}
// -----
// A type that is fixed.
func.func @f(%a: i8) {
  "cf.assert"(%a) <{msg = "m"}> : (i8) -> ()
  return
}
// -----
// An element of another type.
func.func @f(%m: memref<i8>) {
  %0 = "memref.load"(%m) : (memref<i8>) -> i16
  return
}
// -----
// A comparison that changes the shape.
func.func @f(%v: vector<2xi8>) {
  %0 = "arith.cmpi"(%v, %v) <{predicate = 0}> : (vector<2xi8>, vector<2xi8>) -> i1
  return
}
// -----
// A constant of another type.
func.func @f() {
  %0 = "arith.constant"() <{value = 1 : i8}> : () -> i16
  return
}
// -----
// A missing attribute.
func.func @f(%a: i8) {
  %0 = "arith.cmpi"(%a, %a) : (i8, i8) -> i1
  return
}
// -----
// An attribute out of range.
func.func @f(%a: i8) {
  %0 = "arith.cmpi"(%a, %a) <{predicate = 10}> : (i8, i8) -> i1
  return
}
// -----
// Properties that are no dictionary.
func.func @f(%a: i8) {
  %0 = "arith.andi"(%a, %a) <1> : (i8, i8) -> i8
  return
}
// -----
// A cast the wrong way.
func.func @f(%a: i8) {
  %0 = arith.extsi %a : i8 to i4
  return
}
// -----
// A loop with more results than initial values.
func.func @f(%n: index) {
  %0 = "scf.for"(%n, %n, %n) ({ ^body(%i: index): scf.yield }) : (index, index, index) -> i8
  return
}
// -----
// An LLVM instruction on integers of two widths.
func.func @f(%a: i32, %b: i64) {
  %0 = "llvm.or"(%a, %b) : (i32, i64) -> i32
  return
}
// -----
// An LLVM intrinsic whose result is narrower than its operands.
func.func @f(%a: i64) {
  %0 = "llvm.intr.umin"(%a, %a) : (i64, i64) -> i32
  return
}
