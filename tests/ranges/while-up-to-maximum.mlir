// The counter ends at the greatest value, and does not wrap.
func.func @case(%x: i32, %y: i32) {
  %m128_i8 = arith.constant -128 : i8
  %c1_i8 = arith.constant 1 : i8
  %c127_i8 = arith.constant 127 : i8
  %r = scf.while (%i = %m128_i8) : (i8) -> i8 {
    %more = arith.cmpi slt, %i, %c127_i8 : i8
    scf.condition(%more) %i : i8
  } do {
  ^bb0(%j: i8):
    "expect.range"(%j) {smin = -128, smax = 126} : (i8) -> ()
    %next = arith.addi %j, %c1_i8 : i8
    scf.yield %next : i8
  }
  "expect.range"(%r) {smin = 127, smax = 127} : (i8) -> ()
  return
}
