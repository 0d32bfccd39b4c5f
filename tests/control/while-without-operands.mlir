// The loop has no operands, and its condition forwards a value all the same.
func.func @f(%go: i1) -> i32 {
  %r = scf.while : () -> i32 {
    %c7 = arith.constant 7 : i32
    scf.condition(%go) %c7 : i32
  } do {
  ^bb0(%v: i32):
    %twice = arith.addi %v, %v : i32
    scf.yield
  }
  return %r : i32
}
