// The loop's first operand is the opposite of its condition. Only the condition decides.
func.func @false_operand() -> i32 {
  %false = arith.constant false
  %c5 = arith.constant 5 : i32
  %r = scf.while (%flag = %false) : (i1) -> i32 {
    %true = arith.constant true
    scf.condition(%true) %c5 : i32
  } do {
  ^bb0(%v: i32):
    scf.yield %false : i1
  }
  return %r : i32
}

func.func @true_operand() -> i32 {
  %true = arith.constant true
  %c5 = arith.constant 5 : i32
  %r = scf.while (%flag = %true) : (i1) -> i32 {
    %false = arith.constant false
    scf.condition(%false) %c5 : i32
  } do {
  ^bb0(%v: i32):
    scf.yield %true : i1
  }
  return %r : i32
}
