// An even stride survives the change of sign.
func.func @case(%x: i32, %y: i32) {
  %c0_i16 = arith.constant 0 : i16
  %c8_i16 = arith.constant 8 : i16
  %c40001_i16 = arith.constant 40001 : i16
  %r = scf.while (%i = %c0_i16) : (i16) -> i16 {
    %more = arith.cmpi ult, %i, %c40001_i16 : i16
    scf.condition(%more) %i : i16
  } do {
  ^bb0(%j: i16):
    %wide = arith.extui %j : i16 to i32
    "expect.range"(%wide) {smin = 0, smax = 40000} : (i32) -> ()
    %next = arith.addi %j, %c8_i16 : i16
    scf.yield %next : i16
  }
  %end = arith.extui %r : i16 to i32
  "expect.range"(%end) {smin = 40008, smax = 40008} : (i32) -> ()
  return
}
