// A signed remainder is below its divisor only if that is positive.
func.func @f(%a: i8, %b: i8) {
  %rest = arith.remsi %a, %b : i8
  %below = arith.cmpi slt, %rest, %b : i8
  return
}
func.func @main() {
  %a = arith.constant 7 : i8
  %b = arith.constant -3 : i8
  call @f(%a, %b) : (i8, i8) -> ()
  return
}
