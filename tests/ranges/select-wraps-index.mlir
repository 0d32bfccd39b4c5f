// An index that is brought back into range by one subtraction.
func.func @case(%x: i32, %y: i32) {
  %c63 = arith.constant 63 : i32
  %c64 = arith.constant 64 : i32
  %a = arith.andi %x, %c63 : i32
  %b = arith.andi %y, %c63 : i32
  %sum = arith.addi %a, %b : i32
  %over = arith.cmpi sge, %sum, %c64 : i32
  %back = arith.subi %sum, %c64 : i32
  %v = arith.select %over, %back, %sum : i32
  "expect.range"(%v) {smin = 0, smax = 63} : (i32) -> ()
  return
}
