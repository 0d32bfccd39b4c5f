// A callee counts up to its argument.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c10 = arith.constant 10 : i32
  %c30 = arith.constant 30 : i32
  %a = func.call @count(%c10) : (i32) -> i32
  %b = func.call @count(%c30) : (i32) -> i32
  %side = arith.cmpi slt, %x, %c0 : i32
  %v = arith.select %side, %a, %b : i32
  "expect.range"(%v) {smin = 10, smax = 30} : (i32) -> ()
  return
}

func.func private @count(%n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %r = scf.while (%i = %c0) : (i32) -> i32 {
    %more = arith.cmpi slt, %i, %n : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    "expect.range"(%j) {smin = 0, smax = 29} : (i32) -> ()
    %next = arith.addi %j, %c1 : i32
    scf.yield %next : i32
  }
  return %r : i32
}
