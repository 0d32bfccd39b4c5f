// A use before its definition.
func.func @f() {
  %a = arith.addi %b, %b : i8
  %b = arith.constant 1 : i8
  return
}
// -----
// An op that uses its own result.
func.func @f() {
  %a = arith.addi %a, %a : i8
  return
}
// -----
// A result that is used in its op's own region.
func.func @f() {
  %a = scf.execute_region -> i8 { scf.yield %a : i8 }
  return
}
// -----
// A definition on only one path.
func.func @f(%c: i1) {
  cf.cond_br %c, ^left, ^join
^left:
  %a = arith.constant 1 : i8
  cf.br ^join
^join:
  "t.use"(%a) : (i8) -> ()
  return
}
// -----
// A definition in an unreachable block.
func.func @f() {
  cf.br ^live
^dead(%a: i8):
  cf.br ^live
^live:
  "t.use"(%a) : (i8) -> ()
  return
}
// -----
// An unknown op's region that has several blocks is no graph.
"t.op"() ({
  "t.jump"(%late)[^next] : (i8) -> ()
^next:
  %late = "t.end"() : () -> i8
}) : () -> ()
// -----
// A value from outside a function.
%outer = arith.constant 1 : i8
func.func @f() -> i8 { return %outer : i8 }
