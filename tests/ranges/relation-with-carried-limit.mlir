// The limit goes round the loop unchanged.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c255 = arith.constant 255 : i32
  %n = arith.andi %x, %c255 : i32
  %r, %s = scf.while (%i = %c0, %limit = %n) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi slt, %i, %limit : i32
    scf.condition(%more) %i, %limit : i32, i32
  } do {
  ^bb0(%j: i32, %same: i32):
    %in = arith.cmpi slt, %j, %n : i32
    "expect.range"(%in) {smin = -1, smax = -1} : (i1) -> ()
    %next = arith.addi %j, %c1 : i32
    scf.yield %next, %same : i32, i32
  }
  return
}
