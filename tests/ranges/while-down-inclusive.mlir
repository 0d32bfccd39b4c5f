// The last decrement goes below zero.
func.func @case(%x: i32, %y: i32) {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c99_i64 = arith.constant 99 : i64
  %r = scf.while (%i = %c99_i64) : (i64) -> i64 {
    %more = arith.cmpi sge, %i, %c0_i64 : i64
    scf.condition(%more) %i : i64
  } do {
  ^bb0(%j: i64):
    "expect.range"(%j) {smin = 0, smax = 99} : (i64) -> ()
    %next = arith.subi %j, %c1_i64 : i64
    scf.yield %next : i64
  }
  "expect.range"(%r) {smin = -1, smax = -1} : (i64) -> ()
  return
}
