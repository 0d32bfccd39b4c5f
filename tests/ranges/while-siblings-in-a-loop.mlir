// Two inner loops in a row, the second from the first one's result.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c5 = arith.constant 5 : i32
  %c20 = arith.constant 20 : i32
  scf.for %o = %c0 to %c5 step %c1 : i32 {
    %r = scf.while (%i = %o) : (i32) -> i32 {
      %more = arith.cmpi slt, %i, %c20 : i32
      scf.condition(%more) %i : i32
    } do {
    ^bb0(%j: i32):
      %next = arith.addi %j, %c1 : i32
      scf.yield %next : i32
    }
    %s = scf.while (%i = %r) : (i32) -> i32 {
      %more = arith.cmpi sgt, %i, %o : i32
      scf.condition(%more) %i : i32
    } do {
    ^bb0(%j: i32):
      "expect.range"(%j) {smin = 1, smax = 20} : (i32) -> ()
      %next = arith.subi %j, %c1 : i32
      scf.yield %next : i32
    }
    "expect.range"(%r) {smin = 20, smax = 20} : (i32) -> ()
    "expect.range"(%s) {smin = 0, smax = 4} : (i32) -> ()
  }
  return
}
