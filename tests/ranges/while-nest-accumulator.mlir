// A count carried through two while loops.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c5 = arith.constant 5 : i32
  %c6 = arith.constant 6 : i32
  %r, %s = scf.while (%i = %c0, %a = %c0) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi slt, %i, %c6 : i32
    scf.condition(%more) %i, %a : i32, i32
  } do {
  ^bb0(%j: i32, %b: i32):
    %t, %u = scf.while (%k = %c0, %c = %b) : (i32, i32) -> (i32, i32) {
      %in = arith.cmpi slt, %k, %c5 : i32
      scf.condition(%in) %k, %c : i32, i32
    } do {
    ^bb0(%l: i32, %d: i32):
      "expect.range"(%d) {smin = 0, smax = 58} : (i32) -> ()
      %nk = arith.addi %l, %c1 : i32
      %nd = arith.addi %d, %c2 : i32
      scf.yield %nk, %nd : i32, i32
    }
    %next = arith.addi %j, %c1 : i32
    scf.yield %next, %u : i32, i32
  }
  "expect.range"(%s) {smin = 60, smax = 60} : (i32) -> ()
  return
}
