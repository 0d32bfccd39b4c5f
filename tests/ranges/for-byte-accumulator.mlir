// A sum that passes the signed maximum and stays below the unsigned one.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c100 = arith.constant 100 : i32
  %c0_i8 = arith.constant 0 : i8
  %c2_i8 = arith.constant 2 : i8
  %r = scf.for %i = %c0 to %c100 step %c1 iter_args(%acc = %c0_i8) -> i8 : i32 {
    %wide = arith.extui %acc : i8 to i32
    "expect.range"(%wide) {smin = 0, smax = 198} : (i32) -> ()
    %v = arith.addi %acc, %c2_i8 : i8
    scf.yield %v : i8
  }
  %end = arith.extui %r : i8 to i32
  "expect.range"(%end) {smin = 200, smax = 200} : (i32) -> ()
  return
}
