// Nothing bounds these counters, in a loop and through a recursion, and the solver still ends.
func.func private @more() -> i1

func.func @loop() -> i64 {
  %c0 = arith.constant 0 : i64
  %c2 = arith.constant 2 : i64
  %r = scf.while (%i = %c0) : (i64) -> i64 {
    %go = func.call @more() : () -> i1
    scf.condition(%go) %i : i64
  } do {
  ^bb0(%j: i64):
    %next = arith.addi %j, %c2 : i64
    scf.yield %next : i64
  }
  %deepest = func.call @recurse(%c0) : (i64) -> i64
  return %deepest : i64
}

func.func private @recurse(%depth: i64) -> i64 {
  %c1 = arith.constant 1 : i64
  %go = func.call @more() : () -> i1
  %r = scf.if %go -> i64 {
    %next = arith.addi %depth, %c1 overflow<nsw> : i64
    %below = func.call @recurse(%next) : (i64) -> i64
    scf.yield %below : i64
  } else {
    scf.yield %depth : i64
  }
  return %r : i64
}
