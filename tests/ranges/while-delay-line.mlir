// A counter passes through three more carried values.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c50 = arith.constant 50 : i32
  %r, %s, %t, %u = scf.while (%i = %c0, %a = %c0, %b = %c0, %c = %c0) : (i32, i32, i32, i32) -> (i32, i32, i32, i32) {
    %more = arith.cmpi slt, %i, %c50 : i32
    scf.condition(%more) %i, %a, %b, %c : i32, i32, i32, i32
  } do {
  ^bb0(%j: i32, %p: i32, %q: i32, %w: i32):
    %next = arith.addi %j, %c1 : i32
    scf.yield %next, %j, %j, %q : i32, i32, i32, i32
  }
  %bounded = arith.cmpi slt, %u, %c50 : i32
  "expect.range"(%bounded) {smin = -1, smax = -1} : (i1) -> ()
  return
}
