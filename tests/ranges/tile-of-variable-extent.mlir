// The last tile of a variable extent is never empty.
func.func @case(%x: i32, %y: i32) {
  %c1023 = arith.constant 1023 : i32
  %i0 = arith.constant 0 : index
  %i32 = arith.constant 32 : index
  %count = arith.andi %x, %c1023 : i32
  %n = arith.index_cast %count : i32 to index
  scf.for %i = %i0 to %n step %i32 {
    %size = affine.min affine_map<(d0)[s0] -> (32, s0 - d0)>(%i)[%n]
    "expect.range"(%size) {smin = 1, smax = 32} : (index) -> ()
    %left = arith.subi %n, %i : index
    %same = arith.minsi %left, %i32 : index
    "expect.range"(%same) {smin = 1, smax = 32} : (index) -> ()
  }
  return
}
