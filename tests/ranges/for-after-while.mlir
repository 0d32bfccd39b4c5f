// A counted loop takes its limit from an earlier loop's result.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %c4 = arith.constant 4 : i32
  %c30 = arith.constant 30 : i32
  %n = scf.while (%i = %c0) : (i32) -> i32 {
    %more = arith.cmpi slt, %i, %c30 : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    %next = arith.addi %j, %c4 : i32
    scf.yield %next : i32
  }
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %c0) -> i32 : i32 {
    "expect.range"(%i) {smin = 0, smax = 31} : (i32) -> ()
    %v = arith.addi %acc, %c3 : i32
    scf.yield %v : i32
  }
  "expect.range"(%r) {smin = 96, smax = 96} : (i32) -> ()
  return
}
