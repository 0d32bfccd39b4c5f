// Two selects on one test, and a branch on it.
func.func @case(%x: i32, %y: i32) {
  %c1 = arith.constant 1 : i32
  %c10 = arith.constant 10 : i32
  %c500 = arith.constant 500 : i32
  %small = arith.cmpi ult, %x, %c10 : i32
  %v = arith.select %small, %x, %c500 : i32
  %w = arith.select %small, %c1, %v : i32
  scf.if %small {
    "expect.range"(%v) {smin = 0, smax = 9} : (i32) -> ()
  } else {
    "expect.range"(%v) {smin = 500, smax = 500} : (i32) -> ()
    "expect.range"(%w) {smin = 500, smax = 500} : (i32) -> ()
  }
  return
}
