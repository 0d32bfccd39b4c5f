// The condition is always true, so nothing after the loop runs, in the caller either.
func.func @f(%x: i32) -> i32 {
  %r = func.call @spin(%x) : (i32) -> i32
  return %r : i32
}

func.func private @spin(%x: i32) -> i32 {
  %true = arith.constant true
  %r = scf.while (%i = %x) : (i32) -> i32 {
    scf.condition(%true) %i : i32
  } do {
  ^bb0(%j: i32):
    scf.yield %j : i32
  }
  %after = arith.addi %r, %r : i32
  return %after : i32
}
