// The high half of a product and the carry of a sum.
func.func @case(%x: i32, %y: i32) {
  %c1023 = arith.constant 1023 : i32
  %c1073741824 = arith.constant 1073741824 : i32
  %a = arith.andi %x, %c1023 : i32
  %low, %high = arith.mului_extended %a, %c1073741824 : i32
  "expect.range"(%high) {smin = 0, smax = 255} : (i32) -> ()
  %sum, %carry = arith.addui_extended %a, %a : i32, i1
  %wide = arith.extui %carry : i1 to i32
  "expect.range"(%sum) {smin = 0, smax = 2046} : (i32) -> ()
  "expect.range"(%wide) {smin = 0, smax = 0} : (i32) -> ()
  return
}
