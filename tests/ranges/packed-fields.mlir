// Fields that are packed into a word come out again.
func.func @case(%x: i32, %y: i32) {
  %c4 = arith.constant 4 : i32
  %c7 = arith.constant 7 : i32
  %c8 = arith.constant 8 : i32
  %c15 = arith.constant 15 : i32
  %c32 = arith.constant 32 : i32
  %a = arith.andi %x, %c15 : i32
  %b = arith.andi %y, %c7 : i32
  %high = arith.shli %b, %c8 : i32
  %both = arith.ori %high, %a : i32
  %tagged = arith.ori %both, %c32 : i32
  "expect.range"(%tagged) {smin = 32, smax = 1839} : (i32) -> ()
  %shifted = arith.shrui %tagged, %c4 : i32
  %tag = arith.andi %shifted, %c15 : i32
  "expect.range"(%tag) {smin = 2, smax = 2} : (i32) -> ()
  return
}
