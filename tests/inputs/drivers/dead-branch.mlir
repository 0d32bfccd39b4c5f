// A remainder by 8 is never above 9. So the first arm and ^never do not run, and what they use,
// write and read does not count.
func.func @dead(%x: i32, %secret: i32) -> i32 {
  %eight = arith.constant 8 : i32
  %nine = arith.constant 9 : i32
  %a = memref.alloca() : memref<i32>
  %b = memref.alloca() : memref<i32>
  %low = arith.remui %x, %eight : i32
  %large = arith.cmpi ugt, %low, %nine : i32
  %r = scf.if %large -> i32 {
    memref.store %secret, %a[] : memref<i32>
    scf.yield %secret : i32
  } else {
    memref.store %low, %b[] : memref<i32>
    scf.yield %low : i32
  }
  cf.cond_br %large, ^never, ^done(%r : i32)
^never:
  %held = memref.load %b[] : memref<i32>
  cf.br ^done(%held : i32)
^done(%result: i32):
  return %result : i32
}
