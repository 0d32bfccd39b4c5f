// Neither carried value grows from itself, and a test still bounds both.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c1000 = arith.constant 1000 : i32
  %r, %s = scf.while (%a = %c0, %b = %c0) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi slt, %a, %c1000 : i32
    scf.condition(%more) %a, %b : i32, i32
  } do {
  ^bb0(%p: i32, %q: i32):
    %na = arith.addi %q, %c1 : i32
    %capped = arith.minsi %na, %c1000 : i32
    "expect.range"(%p) {smin = 0, smax = 999} : (i32) -> ()
    scf.yield %capped, %p : i32, i32
  }
  "expect.range"(%r) {smin = 1000, smax = 1000} : (i32) -> ()
  return
}
