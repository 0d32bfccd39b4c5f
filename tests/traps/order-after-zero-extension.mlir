// Zero extension keeps the unsigned order, and may reverse the signed one.
func.func @f(%a: i4, %b: i4) {
  %less = arith.cmpi slt, %a, %b : i4
  scf.if %less {
    %wide_a = arith.extui %a : i4 to i32
    %wide_b = arith.extui %b : i4 to i32
    %still = arith.cmpi slt, %wide_a, %wide_b : i32
  }
  return
}
func.func @main() {
  %negative = arith.constant -1 : i4
  %positive = arith.constant 1 : i4
  call @f(%negative, %positive) : (i4, i4) -> ()
  return
}
