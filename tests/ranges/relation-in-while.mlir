// The test of a while loop decides a check in its body.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c255 = arith.constant 255 : i32
  %n = arith.andi %x, %c255 : i32
  %r = scf.while (%i = %c0) : (i32) -> i32 {
    %more = arith.cmpi slt, %i, %n : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    %out = arith.cmpi sge, %j, %n : i32
    %in = arith.cmpi ult, %j, %n : i32
    %left = arith.subi %n, %j : i32
    "expect.range"(%out) {smin = 0, smax = 0} : (i1) -> ()
    "expect.range"(%in) {smin = -1, smax = -1} : (i1) -> ()
    "expect.range"(%left) {smin = 1, smax = 255} : (i32) -> ()
    %next = arith.addi %j, %c1 : i32
    scf.yield %next : i32
  }
  %done = arith.cmpi sge, %r, %n : i32
  "expect.range"(%done) {smin = -1, smax = -1} : (i1) -> ()
  return
}
