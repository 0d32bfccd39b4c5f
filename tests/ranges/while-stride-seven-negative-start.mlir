// A stride holds on both sides of zero.
func.func @case(%x: i32, %y: i32) {
  %m20 = arith.constant -20 : i32
  %c7 = arith.constant 7 : i32
  %c50 = arith.constant 50 : i32
  %r = scf.while (%i = %m20) : (i32) -> i32 {
    %more = arith.cmpi slt, %i, %c50 : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    "expect.range"(%j) {smin = -20, smax = 43} : (i32) -> ()
    %next = arith.addi %j, %c7 : i32
    scf.yield %next : i32
  }
  "expect.range"(%r) {smin = 50, smax = 50} : (i32) -> ()
  return
}
