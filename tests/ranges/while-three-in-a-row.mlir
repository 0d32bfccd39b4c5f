// Each loop starts where the last one ended.
func.func @case(%x: i32, %y: i32) {
  %m6 = arith.constant -6 : i32
  %c0 = arith.constant 0 : i32
  %c3 = arith.constant 3 : i32
  %c5 = arith.constant 5 : i32
  %c7 = arith.constant 7 : i32
  %c10 = arith.constant 10 : i32
  %c50 = arith.constant 50 : i32
  %r = scf.while (%i = %c0) : (i32) -> i32 {
    %more = arith.cmpi slt, %i, %c10 : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    %next = arith.addi %j, %c3 : i32
    scf.yield %next : i32
  }
  %s = scf.while (%i = %r) : (i32) -> i32 {
    %more = arith.cmpi slt, %i, %c50 : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    "expect.range"(%j) {smin = 12, smax = 47} : (i32) -> ()
    %next = arith.addi %j, %c7 : i32
    scf.yield %next : i32
  }
  %t = scf.while (%i = %s) : (i32) -> i32 {
    %more = arith.cmpi ne, %i, %m6 : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    "expect.range"(%j) {smin = -1, smax = 54} : (i32) -> ()
    %next = arith.subi %j, %c5 : i32
    scf.yield %next : i32
  }
  "expect.range"(%r) {smin = 12, smax = 12} : (i32) -> ()
  "expect.range"(%s) {smin = 54, smax = 54} : (i32) -> ()
  "expect.range"(%t) {smin = -6, smax = -6} : (i32) -> ()
  return
}
