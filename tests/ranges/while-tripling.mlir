// A value that triples and adds one is bounded by its test.
func.func @case(%x: i32, %y: i32) {
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %c100 = arith.constant 100 : i32
  %r = scf.while (%i = %c1) : (i32) -> i32 {
    %more = arith.cmpi slt, %i, %c100 : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    %t = arith.muli %j, %c3 : i32
    %next = arith.addi %t, %c1 : i32
    scf.yield %next : i32
  }
  %past = arith.cmpi sge, %r, %c100 : i32
  "expect.range"(%past) {smin = -1, smax = -1} : (i1) -> ()
  return
}
