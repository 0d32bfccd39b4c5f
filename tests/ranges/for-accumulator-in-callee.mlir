// A callee sums over a trip count that it is given.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c4 = arith.constant 4 : i32
  %c9 = arith.constant 9 : i32
  %a = func.call @sum(%c4) : (i32) -> i32
  %b = func.call @sum(%c9) : (i32) -> i32
  %side = arith.cmpi slt, %x, %c0 : i32
  %v = arith.select %side, %a, %b : i32
  "expect.range"(%v) {smin = 40, smax = 90} : (i32) -> ()
  return
}

func.func private @sum(%n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c10 = arith.constant 10 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %c0) -> i32 : i32 {
    %v = arith.addi %acc, %c10 : i32
    scf.yield %v : i32
  }
  return %r : i32
}
