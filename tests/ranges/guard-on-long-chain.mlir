// A test behind two offsets and two casts.
func.func @case(%x: i32, %y: i32) {
  %c7 = arith.constant 7 : i32
  %c1023 = arith.constant 1023 : i32
  %i50 = arith.constant 50 : index
  %c100_64 = arith.constant 100 : i64
  %v = arith.andi %x, %c1023 : i32
  %a = arith.addi %v, %c7 : i32
  %b = arith.extui %a : i32 to i64
  %c = arith.subi %b, %c100_64 : i64
  %d = arith.index_cast %c : i64 to index
  %in = arith.cmpi ult, %d, %i50 : index
  scf.if %in {
    "expect.range"(%v) {smin = 93, smax = 142} : (i32) -> ()
  }
  return
}
