// A loop's counter is passed down two calls.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c2 = arith.constant 2 : i32
  %c25 = arith.constant 25 : i32
  %r = scf.while (%i = %c0) : (i32) -> i32 {
    %more = arith.cmpi slt, %i, %c25 : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    %v = func.call @outer(%j) : (i32) -> i32
    "expect.range"(%v) {smin = 10, smax = 250} : (i32) -> ()
    %next = arith.addi %j, %c2 : i32
    scf.yield %next : i32
  }
  return
}

func.func private @outer(%n: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %up = arith.addi %n, %c1 : i32
  %r = func.call @inner(%up) : (i32) -> i32
  return %r : i32
}

func.func private @inner(%n: i32) -> i32 {
  %c10 = arith.constant 10 : i32
  "expect.range"(%n) {smin = 1, smax = 25} : (i32) -> ()
  %r = arith.muli %n, %c10 : i32
  return %r : i32
}
