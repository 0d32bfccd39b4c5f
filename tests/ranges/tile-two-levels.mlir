// An inner tile of an outer tile is never empty.
func.func @case(%x: i32, %y: i32) {
  %c0_index = arith.constant 0 : index
  %c8_index = arith.constant 8 : index
  %c64_index = arith.constant 64 : index
  %c250_index = arith.constant 250 : index
  scf.for %i = %c0_index to %c250_index step %c64_index {
    %outer = affine.min affine_map<(d0) -> (64, 250 - d0)>(%i)
    "expect.range"(%outer) {smin = 58, smax = 64} : (index) -> ()
    scf.for %j = %c0_index to %outer step %c8_index {
      "expect.range"(%j) {smin = 0, smax = 56} : (index) -> ()
      %inner = affine.min affine_map<(d0)[s0] -> (8, s0 - d0)>(%j)[%outer]
      "expect.range"(%inner) {smin = 2, smax = 8} : (index) -> ()
    }
  }
  return
}
