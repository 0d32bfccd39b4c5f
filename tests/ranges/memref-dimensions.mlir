// Static extents are known, alone or by a variable position.
func.func @case(%x: i32, %y: i32) {
  %c1 = arith.constant 1 : i32
  %i1 = arith.constant 1 : index
  %buffer = memref.alloca() : memref<3x17x5xi8>
  %second = memref.dim %buffer, %i1 : memref<3x17x5xi8>
  "expect.range"(%second) {smin = 17, smax = 17} : (index) -> ()
  %bit = arith.andi %x, %c1 : i32
  %position = arith.index_cast %bit : i32 to index
  %either = memref.dim %buffer, %position : memref<3x17x5xi8>
  "expect.range"(%either) {smin = 3, smax = 17} : (index) -> ()
  return
}
