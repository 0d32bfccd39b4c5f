func.func private @nothing() -> ()
func.func private @attributes(i1 {t.a}, i8, f32 {t.b = 1, t.c}) -> (i1, i8 {t.d = "x"}) attributes {other, no_inline}
func.func private @one_result_with_attributes() -> (i1 {t.a})
func.func private @gives_function() -> ((i1) -> i1)
func.func private @named_but_declared(%a: i1, %b: i8 {t.a})
func.func public @"quoted name"() { func.return }
func.func nested @labelled_entry() {
^entry:
  return {t.a}
}
func.func @unnamed_arguments(i1, i8) -> i8 {
^entry(%a: i1, %b: i8):
  return {t.a} %b : i8
}
func.func private @identity(%x: i1 {t.a}) -> i1 attributes {} { return %x : i1 }

func.func @calls(%x: i1) {
  call @nothing() : () -> ()
  func.call @"quoted name"() {t.a, no_inline} : () -> ()
  %0 = call @identity(%x) {arg_attrs = [{t.a}], res_attrs = [{t.b}]} : (i1) -> i1
  %f = constant @identity : (i1) -> i1
  %g = func.constant {t.a} @nothing : () -> ()
  %1 = call_indirect %f(%x) : (i1) -> i1
  func.call_indirect %g() {t.a} : () -> ()
  %h = call @gives_function() : () -> ((i1) -> i1)
  scf.execute_region {
    %2 = func.call_indirect %h(%x) {arg_attrs = [{t.a}]} : (i1) -> i1
    scf.yield
  }
  return
}

// Older files keep inherent attributes among the others.
"func.func"() ({
  "func.call"() {callee = @nothing} : () -> ()
  "func.return"() : () -> ()
}) {function_type = () -> (), sym_name = "old_style"} : () -> ()

// MLIR does not hold another dialect's return to the function's type.
func.func @foreign_return(%a: i32) {
  "llvm.return"(%a) : (i32) -> ()
}
// -----
// An op with two regions is no symbol table, so it hides no function.
func.func @again() {
  "toy.either"() ({
    "toy.label"() {sym_name = "again"} : () -> ()
    func.call @again() : () -> ()
  }, {}) : () -> ()
  return
}
