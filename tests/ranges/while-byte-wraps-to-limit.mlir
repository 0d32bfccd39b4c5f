// A byte counter wraps round to meet its limit.
func.func @case(%x: i32, %y: i32) {
  %c1_8 = arith.constant 1 : i8
  %c4_8 = arith.constant 4 : i8
  %c250_8 = arith.constant 250 : i8
  %r = scf.while (%i = %c250_8) : (i8) -> i8 {
    %more = arith.cmpi ne, %i, %c4_8 : i8
    scf.condition(%more) %i : i8
  } do {
  ^bb0(%j: i8):
    "expect.range"(%j) {smin = -6, smax = 3} : (i8) -> ()
    %next = arith.addi %j, %c1_8 : i8
    scf.yield %next : i8
  }
  "expect.range"(%r) {smin = 4, smax = 4} : (i8) -> ()
  return
}
