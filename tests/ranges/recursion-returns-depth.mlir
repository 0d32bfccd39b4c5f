// A recursion adds one for each level on the way back.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %r = func.call @walk(%c0) : (i32) -> i32
  "expect.range"(%r) {smin = 6, smax = 6} : (i32) -> ()
  return
}

func.func private @walk(%depth: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c6 = arith.constant 6 : i32
  %stop = arith.cmpi sge, %depth, %c6 : i32
  %r = scf.if %stop -> i32 {
    scf.yield %c0 : i32
  } else {
    %next = arith.addi %depth, %c1 : i32
    %below = func.call @walk(%next) : (i32) -> i32
    %up = arith.addi %below, %c1 : i32
    %capped = arith.minsi %up, %c6 : i32
    scf.yield %capped : i32
  }
  %out = arith.maxsi %r, %c6 : i32
  return %out : i32
}
