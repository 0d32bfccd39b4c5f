// A private function makes the loop's comparison.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c30 = arith.constant 30 : i32
  %r = scf.while (%i = %c0) : (i32) -> i32 {
    %capped = func.call @cap(%i) : (i32) -> i32
    %more = arith.cmpi slt, %capped, %c30 : i32
    scf.condition(%more) %capped : i32
  } do {
  ^bb0(%j: i32):
    "expect.range"(%j) {smin = 0, smax = 29} : (i32) -> ()
    %next = arith.addi %j, %c1 : i32
    scf.yield %next : i32
  }
  "expect.range"(%r) {smin = 30, smax = 30} : (i32) -> ()
  return
}

func.func private @cap(%n: i32) -> i32 {
  %c30 = arith.constant 30 : i32
  %v = arith.minsi %n, %c30 : i32
  return %v : i32
}
