// Too few values for a block.
func.func @f() {
  cf.br ^next
^next(%a: i8):
  return
}
// -----
// A value of another type for a block.
func.func @f(%c: i1) {
  cf.cond_br %c, ^next(%c : i1), ^next(%c : i1)
^next(%a: i8):
  return
}
// -----
// A case of a switch.
func.func @f(%a: i8) {
  cf.switch %a : i8, [default: ^plain, 1: ^plain(%a : i8)]
^plain:
  return
}
// -----
// Into a region.
func.func @f(%a: i8, %c: i1) {
  "scf.while"(%a) ({ ^test(%b: i16): scf.condition(%c) }, { scf.yield %a : i8 }) : (i8) -> ()
  return
}
// -----
// From one region to another.
func.func @f(%c: i1) {
  %0 = scf.while : () -> i1 { scf.condition(%c) %c : i1 } do { ^body(%b: i32): scf.yield }
  return
}
// -----
// Back to the start of a loop.
func.func @f(%n: index, %a: i8) {
  %0 = scf.for %i = %n to %n step %n iter_args(%b = %a) -> i8 { scf.yield %i : index }
  return
}
// -----
// Out of a region.
func.func @f(%c: i1) {
  %0 = scf.if %c -> i8 { scf.yield } else { scf.yield }
  return
}
// -----
// Past a region that is not there.
func.func @f(%n: index) {
  %0 = affine.if affine_set<(i) : (i >= 0)>(%n) -> index { affine.yield %n : index }
  return
}
// -----
// Into a region that takes arguments.
func.func @f() {
  memref.alloca_scope { ^body(%a: i8): }
  return
}
