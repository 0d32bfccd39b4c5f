// An inequality test that looks ahead of the counter.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c5 = arith.constant 5 : i32
  %c70 = arith.constant 70 : i32
  %r = scf.while (%i = %c0) : (i32) -> i32 {
    %ahead = arith.addi %i, %c5 : i32
    %more = arith.cmpi ne, %ahead, %c70 : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    "expect.range"(%j) {smin = 0, smax = 64} : (i32) -> ()
    %next = arith.addi %j, %c1 : i32
    scf.yield %next : i32
  }
  "expect.range"(%r) {smin = 65, smax = 65} : (i32) -> ()
  return
}
