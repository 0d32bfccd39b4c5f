// The inner loop moves the outer loop's counter.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c10 = arith.constant 10 : i32
  %c100 = arith.constant 100 : i32
  %c110 = arith.constant 110 : i32
  %r = scf.while (%i = %c0) : (i32) -> i32 {
    %more = arith.cmpi slt, %i, %c100 : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    %end = arith.addi %j, %c10 : i32
    %s = scf.while (%k = %j) : (i32) -> i32 {
      %in = arith.cmpi slt, %k, %end : i32
      scf.condition(%in) %k : i32
    } do {
    ^bb0(%l: i32):
      %next = arith.addi %l, %c1 : i32
      scf.yield %next : i32
    }
    %bounded = arith.cmpi slt, %s, %c110 : i32
    "expect.range"(%bounded) {smin = -1, smax = -1} : (i1) -> ()
    scf.yield %s : i32
  }
  return
}
