// A name that is defined twice.
func.func private @f()
memref.global @f : memref<i8>
// -----
// A call of nothing.
func.func @f() {
  call @absent() : () -> ()
  return
}
// -----
// A call of what is no function.
memref.global @g : memref<i8>
func.func @f() {
  call @g() : () -> ()
  return
}
// -----
// A call with too few arguments.
func.func @f(%a: i8) {
  call @f() : () -> ()
  return
}
// -----
// A call with an argument of another type.
func.func @f(%a: i8) {
  %b = arith.constant 1 : i16
  call @f(%b) : (i16) -> ()
  return
}
// -----
// A call with a result too many.
func.func @f() {
  %0 = call @f() : () -> i8
  return
}
// -----
// A function constant of another type.
func.func @f() {
  %0 = constant @f : () -> i8
  return
}
// -----
// A return of another type.
func.func @f(%a: i8) -> i16 { return %a : i8 }
// -----
// A body that does not take the function's arguments.
"func.func"() <{function_type = (i8) -> (), sym_name = "f"}> ({ func.return }) : () -> ()
// -----
// A public declaration.
func.func @f()
// -----
// A global that is not there.
func.func @f() {
  %0 = memref.get_global @absent : memref<i8>
  return
}
// -----
// A global of another type.
memref.global @g : memref<i8>
%0 = memref.get_global @g : memref<i16>
