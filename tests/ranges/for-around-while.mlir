// A counted loop adds what an inner loop counts.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c6 = arith.constant 6 : i32
  %c10 = arith.constant 10 : i32
  %r = scf.for %i = %c0 to %c10 step %c1 iter_args(%acc = %c0) -> i32 : i32 {
    %n = scf.while (%k = %c0) : (i32) -> i32 {
      %more = arith.cmpi slt, %k, %c6 : i32
      scf.condition(%more) %k : i32
    } do {
    ^bb0(%j: i32):
      %next = arith.addi %j, %c1 : i32
      scf.yield %next : i32
    }
    %v = arith.addi %acc, %n : i32
    scf.yield %v : i32
  }
  "expect.range"(%r) {smin = 60, smax = 60} : (i32) -> ()
  return
}
