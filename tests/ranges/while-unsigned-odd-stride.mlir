// An odd stride of an unsigned counter that passes the signed maximum.
func.func @case(%x: i32, %y: i32) {
  %c0_i8 = arith.constant 0 : i8
  %c3_i8 = arith.constant 3 : i8
  %c200_i8 = arith.constant 200 : i8
  %r = scf.while (%i = %c0_i8) : (i8) -> i8 {
    %more = arith.cmpi ult, %i, %c200_i8 : i8
    scf.condition(%more) %i : i8
  } do {
  ^bb0(%j: i8):
    %wide = arith.extui %j : i8 to i32
    "expect.range"(%wide) {smin = 0, smax = 198} : (i32) -> ()
    %next = arith.addi %j, %c3_i8 : i8
    scf.yield %next : i8
  }
  %end = arith.extui %r : i8 to i32
  "expect.range"(%end) {smin = 201, smax = 201} : (i32) -> ()
  return
}
