// An inequality test far from the start, on the other side of zero.
func.func @case(%x: i32, %y: i32) {
  %m10 = arith.constant -10 : i32
  %c1 = arith.constant 1 : i32
  %c64 = arith.constant 64 : i32
  %r = scf.while (%i = %m10) : (i32) -> i32 {
    %more = arith.cmpi ne, %i, %c64 : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    "expect.range"(%j) {smin = -10, smax = 63} : (i32) -> ()
    %next = arith.addi %j, %c1 : i32
    scf.yield %next : i32
  }
  "expect.range"(%r) {smin = 64, smax = 64} : (i32) -> ()
  return
}
