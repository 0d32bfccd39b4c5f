// A counter that only falls stays below the limit that it starts under.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c255 = arith.constant 255 : i32
  %n = arith.andi %x, %c255 : i32
  %top = arith.subi %n, %c1 : i32
  %r = scf.while (%i = %top) : (i32) -> i32 {
    %more = arith.cmpi sge, %i, %c0 : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    "expect.range"(%j) {smin = 0, smax = 254} : (i32) -> ()
    %next = arith.subi %j, %c1 : i32
    scf.yield %next : i32
  }
  "expect.range"(%r) {smin = -1, smax = -1} : (i32) -> ()
  return
}
