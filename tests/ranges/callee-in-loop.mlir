// A loop's increment is made by a private function.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c40 = arith.constant 40 : i32
  %r = scf.while (%i = %c0) : (i32) -> i32 {
    %more = arith.cmpi slt, %i, %c40 : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    %next = func.call @advance(%j) : (i32) -> i32
    scf.yield %next : i32
  }
  "expect.range"(%r) {smin = 40, smax = 40} : (i32) -> ()
  return
}

func.func private @advance(%n: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  "expect.range"(%n) {smin = 0, smax = 39} : (i32) -> ()
  %r = arith.addi %n, %c1 : i32
  return %r : i32
}
