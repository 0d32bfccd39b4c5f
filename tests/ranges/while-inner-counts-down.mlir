// The inner loop falls from the outer counter.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c20 = arith.constant 20 : i32
  %r = scf.while (%i = %c1) : (i32) -> i32 {
    %more = arith.cmpi slt, %i, %c20 : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    %s = scf.while (%k = %j) : (i32) -> i32 {
      %more = arith.cmpi sgt, %k, %c0 : i32
      scf.condition(%more) %k : i32
    } do {
    ^bb0(%l: i32):
      "expect.range"(%l) {smin = 1, smax = 19} : (i32) -> ()
      %l1 = arith.subi %l, %c1 : i32
      scf.yield %l1 : i32
    }
    "expect.range"(%s) {smin = 0, smax = 0} : (i32) -> ()
    %j1 = arith.addi %j, %c2 : i32
    scf.yield %j1 : i32
  }
  "expect.range"(%r) {smin = 21, smax = 21} : (i32) -> ()
  return
}
