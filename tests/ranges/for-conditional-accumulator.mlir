// A count that grows on some trips only.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c20 = arith.constant 20 : i32
  %r = scf.for %i = %c0 to %c20 step %c1 iter_args(%acc = %c0) -> i32 : i32 {
    "expect.range"(%acc) {smin = 0, smax = 38} : (i32) -> ()
    %bits = arith.shrui %x, %i : i32
    %set = arith.trunci %bits : i32 to i1
    %v = scf.if %set -> i32 {
      %up = arith.addi %acc, %c2 : i32
      scf.yield %up : i32
    } else {
      scf.yield %acc : i32
    }
    scf.yield %v : i32
  }
  "expect.range"(%r) {smin = 0, smax = 40} : (i32) -> ()
  return
}
