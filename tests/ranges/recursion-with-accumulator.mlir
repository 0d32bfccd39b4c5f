// A tail recursion clamps what it adds up.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c12 = arith.constant 12 : i32
  %c20 = arith.constant 20 : i32
  %r = func.call @go(%c12, %c0) : (i32, i32) -> i32
  %fine = arith.cmpi ule, %r, %c20 : i32
  "expect.range"(%fine) {smin = -1, smax = -1} : (i1) -> ()
  return
}

func.func private @go(%n: i32, %sum: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c20 = arith.constant 20 : i32
  "expect.range"(%n) {smin = 0, smax = 12} : (i32) -> ()
  %done = arith.cmpi eq, %n, %c0 : i32
  %r = scf.if %done -> i32 {
    scf.yield %sum : i32
  } else {
    %less = arith.subi %n, %c1 : i32
    %up = arith.addi %sum, %c2 : i32
    %capped = arith.minsi %up, %c20 : i32
    %inner = func.call @go(%less, %capped) : (i32, i32) -> i32
    scf.yield %inner : i32
  }
  return %r : i32
}
