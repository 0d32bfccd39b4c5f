// An inequality test of the truncated counter.
func.func @case(%x: i32, %y: i32) {
  %c500 = arith.constant 500 : i32
  %c0_64 = arith.constant 0 : i64
  %c1_64 = arith.constant 1 : i64
  %r = scf.while (%i = %c0_64) : (i64) -> i64 {
    %low = arith.trunci %i : i64 to i32
    %more = arith.cmpi ne, %low, %c500 : i32
    scf.condition(%more) %i : i64
  } do {
  ^bb0(%j: i64):
    "expect.range"(%j) {smin = 0, smax = 499} : (i64) -> ()
    %next = arith.addi %j, %c1_64 : i64
    scf.yield %next : i64
  }
  "expect.range"(%r) {smin = 500, smax = 500} : (i64) -> ()
  return
}
