// A falling counter that is tested after the decrement.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c3 = arith.constant 3 : i32
  %c30 = arith.constant 30 : i32
  %r = scf.while (%i = %c30) : (i32) -> i32 {
    "expect.range"(%i) {smin = 3, smax = 30} : (i32) -> ()
    %n = arith.subi %i, %c3 : i32
    %more = arith.cmpi ne, %n, %c0 : i32
    scf.condition(%more) %n : i32
  } do {
  ^bb0(%j: i32):
    scf.yield %j : i32
  }
  "expect.range"(%r) {smin = 0, smax = 0} : (i32) -> ()
  return
}
