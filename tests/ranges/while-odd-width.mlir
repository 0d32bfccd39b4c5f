// A counter of five bits falls to the minimum.
func.func @case(%x: i32, %y: i32) {
  %m16_5 = arith.constant -16 : i5
  %c1_5 = arith.constant 1 : i5
  %c15_5 = arith.constant 15 : i5
  %r = scf.while (%i = %c15_5) : (i5) -> i5 {
    %more = arith.cmpi sgt, %i, %m16_5 : i5
    scf.condition(%more) %i : i5
  } do {
  ^bb0(%j: i5):
    "expect.range"(%j) {smin = -15, smax = 15} : (i5) -> ()
    %next = arith.subi %j, %c1_5 : i5
    scf.yield %next : i5
  }
  "expect.range"(%r) {smin = -16, smax = -16} : (i5) -> ()
  return
}
