// The results join the yields that are reached, of which there are two.
func.func @f(%x: i32, %side: i1) -> (i32, i32) {
  %true = arith.constant true
  %c3 = arith.constant 3 : i32
  %c8 = arith.constant 8 : i32
  %same, %differs = scf.execute_region -> (i32, i32) {
    cf.cond_br %side, ^left, ^right(%c8 : i32)
  ^left:
    scf.yield %c3, %c3 : i32, i32
  ^right(%v: i32):
    cf.cond_br %true, ^taken, ^skipped
  ^taken:
    scf.yield %c3, %v : i32, i32
  ^skipped:
    scf.yield %x, %x : i32, i32
  }
  return %same, %differs : i32, i32
}
