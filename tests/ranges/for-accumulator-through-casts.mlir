// A byte is widened, added to and narrowed again, as C does.
func.func @case(%x: i32, %y: i32) {
  %c3 = arith.constant 3 : i32
  %i0 = arith.constant 0 : index
  %c0_8 = arith.constant 0 : i8
  %i1 = arith.constant 1 : index
  %i20 = arith.constant 20 : index
  %r = scf.for %i = %i0 to %i20 step %i1 iter_args(%acc = %c0_8) -> i8 {
    "expect.range"(%acc) {smin = 0, smax = 57} : (i8) -> ()
    %wide = arith.extsi %acc : i8 to i32
    %sum = arith.addi %wide, %c3 : i32
    %v = arith.trunci %sum : i32 to i8
    scf.yield %v : i8
  }
  "expect.range"(%r) {smin = 60, smax = 60} : (i8) -> ()
  return
}
