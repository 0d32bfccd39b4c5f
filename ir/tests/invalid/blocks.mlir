// A terminator in the middle.
func.func @f() {
  return
  return
}
// -----
// An op with successors in the middle.
func.func @f() {
  "t.jump"()[^next] : () -> ()
  "t.more"() : () -> ()
^next:
  return
}
// -----
// No terminator.
func.func @f() { %a = arith.constant 1 : i8 }
// -----
// An empty block.
func.func @f() {
  cf.br ^empty
^empty:
^last:
  return
}
// -----
// A branch to the entry block.
"t.op"() ({
^entry:
  cf.br ^entry
}) : () -> ()
// -----
// A terminator under the wrong parent.
func.func @f() { scf.yield }
// -----
// A first region that does not end in scf.condition.
func.func @f() {
  scf.while : () -> () { scf.yield } do { scf.yield }
  return
}
// -----
// A region that needs a block.
func.func @f(%c: i1) {
  "scf.if"(%c) ({}, {}) : (i1) -> ()
  return
}
// -----
// A region with too many blocks.
func.func @f(%c: i1) {
  "scf.if"(%c) ({ scf.yield }, { scf.yield ^more: scf.yield }) : (i1) -> ()
  return
}
