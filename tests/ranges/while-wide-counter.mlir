// A counter of 128 bits.
func.func @case(%x: i32, %y: i32) {
  %c5_i128 = arith.constant 5 : i128
  %c10_i128 = arith.constant 10 : i128
  %c1000_i128 = arith.constant 1000 : i128
  %r = scf.while (%i = %c5_i128) : (i128) -> i128 {
    %more = arith.cmpi sle, %i, %c1000_i128 : i128
    scf.condition(%more) %i : i128
  } do {
  ^bb0(%j: i128):
    %low = arith.trunci %j : i128 to i32
    "expect.range"(%low) {smin = 5, smax = 995} : (i32) -> ()
    %next = arith.addi %j, %c10_i128 : i128
    scf.yield %next : i128
  }
  %end = arith.trunci %r : i128 to i32
  "expect.range"(%end) {smin = 1005, smax = 1005} : (i32) -> ()
  return
}
