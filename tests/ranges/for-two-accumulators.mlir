// One carried value is the amount that another grows by.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c5 = arith.constant 5 : i32
  %c8 = arith.constant 8 : i32
  %c100 = arith.constant 100 : i32
  %r, %s = scf.for %i = %c0 to %c8 step %c1 iter_args(%a = %c0, %b = %c100) -> (i32, i32) : i32 {
    %up = arith.addi %a, %c2 : i32
    %down = arith.subi %b, %c5 : i32
    "expect.range"(%a) {smin = 0, smax = 14} : (i32) -> ()
    "expect.range"(%b) {smin = 65, smax = 100} : (i32) -> ()
    scf.yield %up, %down : i32, i32
  }
  "expect.range"(%r) {smin = 16, smax = 16} : (i32) -> ()
  "expect.range"(%s) {smin = 60, smax = 60} : (i32) -> ()
  return
}
