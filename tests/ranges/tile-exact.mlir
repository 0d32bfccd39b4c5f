// Tiles that divide the extent all have one size.
func.func @case(%x: i32, %y: i32) {
  %c0_index = arith.constant 0 : index
  %c24_index = arith.constant 24 : index
  %c96_index = arith.constant 96 : index
  scf.for %i = %c0_index to %c96_index step %c24_index {
    %size = affine.min affine_map<(d0) -> (24, 96 - d0)>(%i)
    "expect.range"(%size) {smin = 24, smax = 24} : (index) -> ()
    %tile = affine.apply affine_map<(d0) -> (d0 floordiv 24)>(%i)
    "expect.range"(%tile) {smin = 0, smax = 3} : (index) -> ()
    %offset = affine.apply affine_map<(d0) -> ((d0 + 5) mod 12)>(%i)
    "expect.range"(%offset) {smin = 5, smax = 5} : (index) -> ()
    %halo = affine.max affine_map<(d0) -> (0, d0 - 2)>(%i)
    "expect.range"(%halo) {smin = 0, smax = 70} : (index) -> ()
  }
  return
}
