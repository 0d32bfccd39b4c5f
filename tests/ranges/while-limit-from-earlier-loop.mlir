// One loop's result is the next one's limit and a third one's step.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c6 = arith.constant 6 : i32
  %c20 = arith.constant 20 : i32
  %c100 = arith.constant 100 : i32
  %n = scf.while (%i = %c1) : (i32) -> i32 {
    %more = arith.cmpi slt, %i, %c20 : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    %next = arith.addi %j, %c6 : i32
    scf.yield %next : i32
  }
  %r = scf.while (%i = %c0) : (i32) -> i32 {
    %more = arith.cmpi ne, %i, %n : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    "expect.range"(%j) {smin = 0, smax = 24} : (i32) -> ()
    %next = arith.addi %j, %c1 : i32
    scf.yield %next : i32
  }
  %s = scf.while (%i = %c0) : (i32) -> i32 {
    %more = arith.cmpi sle, %i, %c100 : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    "expect.range"(%j) {smin = 0, smax = 100} : (i32) -> ()
    %next = arith.addi %j, %r : i32
    scf.yield %next : i32
  }
  "expect.range"(%s) {smin = 125, smax = 125} : (i32) -> ()
  return
}
