// A falling counter with a stride meets its limit exactly.
func.func @case(%x: i32, %y: i32) {
  %m12 = arith.constant -12 : i32
  %c6 = arith.constant 6 : i32
  %c60 = arith.constant 60 : i32
  %r = scf.while (%i = %c60) : (i32) -> i32 {
    %more = arith.cmpi ne, %i, %m12 : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    "expect.range"(%j) {smin = -6, smax = 60} : (i32) -> ()
    %next = arith.subi %j, %c6 : i32
    scf.yield %next : i32
  }
  "expect.range"(%r) {smin = -12, smax = -12} : (i32) -> ()
  return
}
