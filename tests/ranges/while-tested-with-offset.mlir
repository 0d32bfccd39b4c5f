// The test looks ahead of the counter.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c8 = arith.constant 8 : i32
  %c100 = arith.constant 100 : i32
  %r = scf.while (%i = %c0) : (i32) -> i32 {
    %ahead = arith.addi %i, %c8 : i32
    %more = arith.cmpi sle, %ahead, %c100 : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    "expect.range"(%j) {smin = 0, smax = 88} : (i32) -> ()
    %next = arith.addi %j, %c8 : i32
    scf.yield %next : i32
  }
  "expect.range"(%r) {smin = 96, smax = 96} : (i32) -> ()
  return
}
