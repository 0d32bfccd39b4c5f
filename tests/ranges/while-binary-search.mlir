// The middle stays between the ends.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c100 = arith.constant 100 : i32
  %r, %s = scf.while (%lo = %c0, %hi = %c100) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi slt, %lo, %hi : i32
    scf.condition(%more) %lo, %hi : i32, i32
  } do {
  ^bb0(%l: i32, %h: i32):
    %sum = arith.addi %l, %h : i32
    %mid = arith.shrui %sum, %c1 : i32
    "expect.range"(%mid) {smin = 0, smax = 99} : (i32) -> ()
    %left = arith.cmpi slt, %x, %mid : i32
    %after = arith.addi %mid, %c1 : i32
    %nl = arith.select %left, %l, %after : i32
    %nh = arith.select %left, %mid, %h : i32
    scf.yield %nl, %nh : i32, i32
  }
  "expect.range"(%r) {smin = 0, smax = 100} : (i32) -> ()
  return
}
