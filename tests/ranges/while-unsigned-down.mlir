// An unsigned counter falls to zero from above the signed maximum.
func.func @case(%x: i32, %y: i32) {
  %c0_i8 = arith.constant 0 : i8
  %c1_i8 = arith.constant 1 : i8
  %c250_i8 = arith.constant 250 : i8
  %r = scf.while (%i = %c250_i8) : (i8) -> i8 {
    %more = arith.cmpi ugt, %i, %c0_i8 : i8
    scf.condition(%more) %i : i8
  } do {
  ^bb0(%j: i8):
    %wide = arith.extui %j : i8 to i32
    "expect.range"(%wide) {smin = 1, smax = 250} : (i32) -> ()
    %next = arith.subi %j, %c1_i8 : i8
    scf.yield %next : i8
  }
  "expect.range"(%r) {smin = 0, smax = 0} : (i8) -> ()
  return
}
