// A tail recursion returns its counter, which a variable limit on the left of the test stops.
func.func @case(%x: i32, %y: i32) {
  %c10 = arith.constant 10 : i32
  %c68 = arith.constant 68 : i32
  %c74 = arith.constant 74 : i32
  %lo = arith.maxsi %x, %c68 : i32
  %n = arith.minsi %lo, %c74 : i32
  %r = func.call @climb(%c10, %n) : (i32, i32) -> i32
  "expect.range"(%r) {smin = 68, smax = 74} : (i32) -> ()
  return
}

func.func private @climb(%i: i32, %n: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  "expect.range"(%i) {smin = 10, smax = 74} : (i32) -> ()
  %more = arith.cmpi sgt, %n, %i : i32
  %r = scf.if %more -> i32 {
    %next = arith.addi %i, %c1 : i32
    %v = func.call @climb(%next, %n) : (i32, i32) -> i32
    scf.yield %v : i32
  } else {
    scf.yield %i : i32
  }
  return %r : i32
}
