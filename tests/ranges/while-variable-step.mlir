// The step is itself a range.
func.func @case(%x: i32, %y: i32) {
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %c40 = arith.constant 40 : i32
  %low = arith.andi %x, %c3 : i32
  %step = arith.addi %low, %c1 : i32
  %start = arith.andi %y, %c3 : i32
  %r = scf.while (%i = %start) : (i32) -> i32 {
    %more = arith.cmpi slt, %i, %c40 : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    "expect.range"(%j) {smin = 0, smax = 39} : (i32) -> ()
    %next = arith.addi %j, %step : i32
    scf.yield %next : i32
  }
  "expect.range"(%r) {smin = 40, smax = 43} : (i32) -> ()
  return
}
