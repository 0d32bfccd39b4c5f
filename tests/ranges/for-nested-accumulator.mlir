// A count carried through two loops.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c7 = arith.constant 7 : i32
  %c10 = arith.constant 10 : i32
  %r = scf.for %i = %c0 to %c10 step %c1 iter_args(%outer = %c0) -> i32 : i32 {
    "expect.range"(%outer) {smin = 0, smax = 63} : (i32) -> ()
    %s = scf.for %j = %c0 to %c7 step %c1 iter_args(%inner = %outer) -> i32 : i32 {
      "expect.range"(%inner) {smin = 0, smax = 69} : (i32) -> ()
      %v = arith.addi %inner, %c1 : i32
      scf.yield %v : i32
    }
    scf.yield %s : i32
  }
  "expect.range"(%r) {smin = 70, smax = 70} : (i32) -> ()
  return
}
