// A test of the index bounds the integer, and the reverse.
func.func @case(%x: i32, %y: i32) {
  %c16 = arith.constant 16 : i32
  %i128 = arith.constant 128 : index
  %n = arith.index_cast %x : i32 to index
  %in = arith.cmpi ult, %n, %i128 : index
  scf.if %in {
    "expect.range"(%x) {smin = 0, smax = 127} : (i32) -> ()
  }
  %small = arith.cmpi ult, %x, %c16 : i32
  scf.if %small {
    "expect.range"(%n) {smin = 0, smax = 15} : (index) -> ()
  }
  return
}
