// Rounding up by a mask and by a division.
func.func @case(%x: i32, %y: i32) {
  %m16 = arith.constant -16 : i32
  %c1 = arith.constant 1 : i32
  %c6 = arith.constant 6 : i32
  %c12 = arith.constant 12 : i32
  %c15 = arith.constant 15 : i32
  %c100 = arith.constant 100 : i32
  %low = arith.remui %x, %c100 : i32
  %v = arith.addi %low, %c1 : i32
  %padded = arith.addi %v, %c15 : i32
  %masked = arith.andi %padded, %m16 : i32
  "expect.range"(%masked) {smin = 16, smax = 112} : (i32) -> ()
  %tiles = arith.ceildivsi %v, %c12 : i32
  %covered = arith.muli %tiles, %c12 : i32
  "expect.range"(%covered) {smin = 12, smax = 108} : (i32) -> ()
  %rest = arith.remsi %covered, %c6 : i32
  "expect.range"(%rest) {smin = 0, smax = 0} : (i32) -> ()
  return
}
