// The test reads the counter after an extension.
func.func @case(%x: i32, %y: i32) {
  %c90 = arith.constant 90 : i32
  %c0_i8 = arith.constant 0 : i8
  %c1_i8 = arith.constant 1 : i8
  %r = scf.while (%i = %c0_i8) : (i8) -> i8 {
    %wide = arith.extsi %i : i8 to i32
    %more = arith.cmpi ne, %wide, %c90 : i32
    scf.condition(%more) %i : i8
  } do {
  ^bb0(%j: i8):
    "expect.range"(%j) {smin = 0, smax = 89} : (i8) -> ()
    %next = arith.addi %j, %c1_i8 : i8
    scf.yield %next : i8
  }
  "expect.range"(%r) {smin = 90, smax = 90} : (i8) -> ()
  return
}
