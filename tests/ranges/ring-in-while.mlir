// A ring index in a loop with no trip count.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c10 = arith.constant 10 : i32
  %c255 = arith.constant 255 : i32
  %r, %s = scf.while (%left = %x, %slot = %c0) : (i32, i32) -> (i32, i32) {
    %low = arith.andi %left, %c255 : i32
    %more = arith.cmpi ne, %low, %c0 : i32
    scf.condition(%more) %left, %slot : i32, i32
  } do {
  ^bb0(%l: i32, %k: i32):
    "expect.range"(%k) {smin = 0, smax = 9} : (i32) -> ()
    %up = arith.addi %k, %c1 : i32
    %end = arith.cmpi eq, %up, %c10 : i32
    %v = arith.select %end, %c0, %up : i32
    %less = arith.subi %l, %c1 : i32
    scf.yield %less, %v : i32, i32
  }
  "expect.range"(%s) {smin = 0, smax = 9} : (i32) -> ()
  return
}
