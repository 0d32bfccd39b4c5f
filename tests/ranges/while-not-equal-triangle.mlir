// The inner inequality test is against the outer counter.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c8 = arith.constant 8 : i32
  %r = scf.while (%i = %c0) : (i32) -> i32 {
    %more = arith.cmpi ne, %i, %c8 : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    %s = scf.while (%k = %c0) : (i32) -> i32 {
      %in = arith.cmpi ne, %k, %j : i32
      scf.condition(%in) %k : i32
    } do {
    ^bb0(%l: i32):
      "expect.range"(%l) {smin = 0, smax = 6} : (i32) -> ()
      %up = arith.addi %l, %c1 : i32
      scf.yield %up : i32
    }
    "expect.range"(%s) {smin = 0, smax = 7} : (i32) -> ()
    %next = arith.addi %j, %c1 : i32
    scf.yield %next : i32
  }
  return
}
