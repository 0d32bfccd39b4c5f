// Quotients and remainders of an affine counter that crosses zero.
func.func @case(%x: i32, %y: i32) {
  %i31 = arith.constant 31 : index
  affine.for %i = -10 to 23 {
    %q = affine.apply affine_map<(d0) -> (d0 floordiv 4)>(%i)
    %up = affine.apply affine_map<(d0) -> (d0 ceildiv 4)>(%i)
    %r = affine.apply affine_map<(d0) -> ((d0 * 2) mod 8)>(%i)
    %most = affine.max affine_map<(d0) -> (d0 * -3, d0)>(%i)
    "expect.range"(%q) {smin = -3, smax = 5} : (index) -> ()
    "expect.range"(%up) {smin = -2, smax = 6} : (index) -> ()
    "expect.range"(%r) {smin = 0, smax = 6} : (index) -> ()
    %low = arith.cmpi slt, %most, %i31 : index
    "expect.range"(%low) {smin = -1, smax = -1} : (i1) -> ()
  }
  return
}
