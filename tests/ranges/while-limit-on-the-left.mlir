// The limit is the left operand of the test.
func.func @case(%x: i32, %y: i32) {
  %c2 = arith.constant 2 : i32
  %c5 = arith.constant 5 : i32
  %c77 = arith.constant 77 : i32
  %r = scf.while (%i = %c2) : (i32) -> i32 {
    %more = arith.cmpi sge, %c77, %i : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    "expect.range"(%j) {smin = 2, smax = 77} : (i32) -> ()
    %next = arith.addi %c5, %j : i32
    scf.yield %next : i32
  }
  "expect.range"(%r) {smin = 82, smax = 82} : (i32) -> ()
  return
}
