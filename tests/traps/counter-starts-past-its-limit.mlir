// `i != n` means `i < n` only if the counter starts below `n`.
func.func @f(%x: i4) {
  %one = arith.constant 1 : i4
  %three = arith.constant 3 : i4
  %n = arith.andi %x, %three : i4
  %last = scf.while (%i = %one) : (i4) -> i4 {
    %more = arith.cmpi ne, %i, %n : i4
    scf.condition(%more) %i : i4
  } do {
  ^bb0(%i: i4):
    %next = arith.addi %i, %one : i4
    scf.yield %next : i4
  }
  return
}
func.func @main() {
  %zero = arith.constant 0 : i4
  call @f(%zero) : (i4) -> ()
  return
}
