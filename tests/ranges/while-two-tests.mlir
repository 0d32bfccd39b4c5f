// A loop with two reasons to end.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c50 = arith.constant 50 : i32
  %r = scf.while (%i = %c0) : (i32) -> i32 {
    %inside = arith.cmpi slt, %i, %c50 : i32
    %missed = arith.cmpi ne, %i, %x : i32
    %more = arith.andi %inside, %missed : i1
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    "expect.range"(%j) {smin = 0, smax = 49} : (i32) -> ()
    %next = arith.addi %j, %c1 : i32
    scf.yield %next : i32
  }
  "expect.range"(%r) {smin = 0, smax = 50} : (i32) -> ()
  return
}
