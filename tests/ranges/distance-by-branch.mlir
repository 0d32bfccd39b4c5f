// Each arm subtracts the smaller value from the larger.
func.func @case(%x: i32, %y: i32) {
  %c31 = arith.constant 31 : i32
  %c63 = arith.constant 63 : i32
  %a = arith.andi %x, %c63 : i32
  %b = arith.andi %y, %c31 : i32
  %above = arith.cmpi sgt, %a, %b : i32
  %d = scf.if %above -> i32 {
    %v = arith.subi %a, %b : i32
    "expect.range"(%v) {smin = 1, smax = 63} : (i32) -> ()
    scf.yield %v : i32
  } else {
    %v = arith.subi %b, %a : i32
    scf.yield %v : i32
  }
  "expect.range"(%d) {smin = 0, smax = 63} : (i32) -> ()
  return
}
