// The test is made in one trip and read in the next.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c30 = arith.constant 30 : i32
  %true = arith.constant true
  %r, %f = scf.while (%i = %c0, %go = %true) : (i32, i1) -> (i32, i1) {
    scf.condition(%go) %i, %go : i32, i1
  } do {
  ^bb0(%j: i32, %unused: i1):
    "expect.range"(%j) {smin = 0, smax = 29} : (i32) -> ()
    %next = arith.addi %j, %c1 : i32
    %more = arith.cmpi slt, %next, %c30 : i32
    scf.yield %next, %more : i32, i1
  }
  "expect.range"(%r) {smin = 30, smax = 30} : (i32) -> ()
  return
}
