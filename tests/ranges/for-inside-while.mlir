// A counted loop's sum inside a loop that is narrowed later.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %c30 = arith.constant 30 : i32
  %n = scf.while (%i = %c0) : (i32) -> i32 {
    %more = arith.cmpi slt, %i, %c30 : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    %r = scf.for %k = %c0 to %j step %c1 iter_args(%acc = %c0) -> i32 : i32 {
      %v = arith.addi %acc, %c3 : i32
      scf.yield %v : i32
    }
    "expect.range"(%r) {smin = 0, smax = 87} : (i32) -> ()
    %next = arith.addi %j, %c1 : i32
    scf.yield %next : i32
  }
  return
}
