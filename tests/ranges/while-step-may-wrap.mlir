// A step that jumps over the maximum starts again from below.
func.func @case(%x: i32, %y: i32) {
  %c0_8 = arith.constant 0 : i8
  %c7_8 = arith.constant 7 : i8
  %c125_8 = arith.constant 125 : i8
  %r = scf.while (%i = %c0_8) : (i8) -> i8 {
    %more = arith.cmpi slt, %i, %c125_8 : i8
    scf.condition(%more) %i : i8
  } do {
  ^bb0(%j: i8):
    %low = arith.cmpi slt, %j, %c125_8 : i8
    "expect.range"(%low) {smin = -1, smax = -1} : (i1) -> ()
    %next = arith.addi %j, %c7_8 : i8
    scf.yield %next : i8
  }
  return
}
