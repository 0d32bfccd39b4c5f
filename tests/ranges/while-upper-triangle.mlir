// The inner loop starts after the outer counter.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c12 = arith.constant 12 : i32
  %r = scf.while (%i = %c0) : (i32) -> i32 {
    %more = arith.cmpi slt, %i, %c12 : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    %next = arith.addi %j, %c1 : i32
    %s = scf.while (%k = %next) : (i32) -> i32 {
      %in = arith.cmpi slt, %k, %c12 : i32
      scf.condition(%in) %k : i32
    } do {
    ^bb0(%l: i32):
      "expect.range"(%l) {smin = 1, smax = 11} : (i32) -> ()
      %up = arith.addi %l, %c1 : i32
      scf.yield %up : i32
    }
    "expect.range"(%s) {smin = 12, smax = 12} : (i32) -> ()
    scf.yield %next : i32
  }
  return
}
