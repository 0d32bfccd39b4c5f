// A counter that no test reads keeps step with the one that is tested.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %c5 = arith.constant 5 : i32
  %c10 = arith.constant 10 : i32
  %r, %s = scf.while (%i = %c0, %k = %c5) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi slt, %i, %c10 : i32
    scf.condition(%more) %i, %k : i32, i32
  } do {
  ^bb0(%j: i32, %l: i32):
    "expect.range"(%l) {smin = 5, smax = 32} : (i32) -> ()
    %next = arith.addi %j, %c1 : i32
    %bumped = arith.addi %l, %c3 : i32
    scf.yield %next, %bumped : i32, i32
  }
  "expect.range"(%s) {smin = 35, smax = 35} : (i32) -> ()
  return
}
