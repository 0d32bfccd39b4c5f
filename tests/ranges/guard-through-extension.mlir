// A test of the extended value bounds the narrow one.
func.func @case(%x: i32, %y: i32) {
  %c17_i64 = arith.constant 17 : i64
  %c40_index = arith.constant 40 : index
  %byte = arith.trunci %x : i32 to i8
  %wide = arith.extui %byte : i8 to i64
  %small = arith.cmpi ule, %wide, %c17_i64 : i64
  scf.if %small {
    "expect.range"(%byte) {smin = 0, smax = 17} : (i8) -> ()
  }
  %index = arith.index_cast %x : i32 to index
  %inside = arith.cmpi ult, %index, %c40_index : index
  scf.if %inside {
    "expect.range"(%x) {smin = 0, smax = 39} : (i32) -> ()
  }
  return
}
