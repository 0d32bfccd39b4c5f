// The direct calls of a function whose address is taken are not all of its calls.
func.func private @f(%x: i8) -> i8 {
  return %x : i8
}
func.func private @apply(%callee: (i8) -> i8, %x: i8) {
  %result = call_indirect %callee(%x) : (i8) -> i8
  return
}
func.func @main() {
  %one = arith.constant 1 : i8
  %two = arith.constant 2 : i8
  %direct = call @f(%one) : (i8) -> i8
  %address = constant @f : (i8) -> i8
  call @apply(%address, %two) : ((i8) -> i8, i8) -> ()
  return
}
