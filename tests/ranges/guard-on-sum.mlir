// A test of a sum bounds each term.
func.func @case(%x: i32, %y: i32) {
  %c10 = arith.constant 10 : i32
  %c20 = arith.constant 20 : i32
  %c100 = arith.constant 100 : i32
  %c255 = arith.constant 255 : i32
  %a = arith.andi %x, %c255 : i32
  %b_low = arith.maxsi %y, %c10 : i32
  %b = arith.minsi %b_low, %c20 : i32
  %sum = arith.addi %a, %b : i32
  %fits = arith.cmpi slt, %sum, %c100 : i32
  scf.if %fits {
    "expect.range"(%a) {smin = 0, smax = 89} : (i32) -> ()
    "expect.range"(%sum) {smin = 10, smax = 99} : (i32) -> ()
  }
  return
}
