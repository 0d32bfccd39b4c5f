// A recursion returns the value at which it stops.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %r = func.call @climb(%c0) : (i32) -> i32
  "expect.range"(%r) {smin = 25, smax = 25} : (i32) -> ()
  return
}

func.func private @climb(%n: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %c25 = arith.constant 25 : i32
  %done = arith.cmpi eq, %n, %c25 : i32
  %r = scf.if %done -> i32 {
    scf.yield %n : i32
  } else {
    %next = arith.addi %n, %c1 : i32
    %deeper = func.call @climb(%next) : (i32) -> i32
    scf.yield %deeper : i32
  }
  return %r : i32
}
