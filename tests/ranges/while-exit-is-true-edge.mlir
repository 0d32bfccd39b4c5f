// The loop ends where its test holds, on 64 bits.
func.func @case(%x: i32, %y: i32) {
  %m5000000000_64 = arith.constant -5000000000 : i64
  %c1100000000_64 = arith.constant 1100000000 : i64
  %c7000000000_64 = arith.constant 7000000000 : i64
  cf.br ^head(%m5000000000_64 : i64)
^head(%i: i64):
  %done = arith.cmpi sge, %i, %c7000000000_64 : i64
  cf.cond_br %done, ^exit, ^body
^body:
  "expect.range"(%i) {smin = -5000000000, smax = 6000000000} : (i64) -> ()
  %next = arith.addi %i, %c1100000000_64 : i64
  cf.br ^head(%next : i64)
^exit:
  "expect.range"(%i) {smin = 7100000000, smax = 7100000000} : (i64) -> ()
  return
}
