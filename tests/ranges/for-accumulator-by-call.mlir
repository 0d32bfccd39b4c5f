// A private function adds the amount.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c25 = arith.constant 25 : i32
  %r = scf.for %i = %c0 to %c25 step %c1 iter_args(%acc = %c0) -> i32 : i32 {
    %d = func.call @amount(%x) : (i32) -> i32
    %v = arith.addi %d, %acc : i32
    scf.yield %v : i32
  }
  "expect.range"(%r) {smin = 0, smax = 150} : (i32) -> ()
  return
}

func.func private @amount(%v: i32) -> i32 {
  %c6 = arith.constant 6 : i32
  %low = arith.andi %v, %c6 : i32
  return %low : i32
}
