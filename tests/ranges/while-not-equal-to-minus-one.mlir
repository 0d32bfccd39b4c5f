// A falling counter stops just below zero.
func.func @case(%x: i32, %y: i32) {
  %m1 = arith.constant -1 : i32
  %c40 = arith.constant 40 : i32
  %r = scf.while (%i = %c40) : (i32) -> i32 {
    %more = arith.cmpi ne, %i, %m1 : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    "expect.range"(%j) {smin = 0, smax = 40} : (i32) -> ()
    %next = arith.addi %j, %m1 : i32
    scf.yield %next : i32
  }
  "expect.range"(%r) {smin = -1, smax = -1} : (i32) -> ()
  return
}
