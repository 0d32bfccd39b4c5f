// A carried value that moves either way.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %c16 = arith.constant 16 : i32
  %r = scf.for %i = %c0 to %c16 step %c1 iter_args(%acc = %c0) -> i32 : i32 {
    %bits = arith.shrui %x, %i : i32
    %set = arith.trunci %bits : i32 to i1
    %up = arith.addi %acc, %c3 : i32
    %down = arith.subi %acc, %c1 : i32
    %v = arith.select %set, %up, %down : i32
    scf.yield %v : i32
  }
  "expect.range"(%r) {smin = -16, smax = 48} : (i32) -> ()
  return
}
