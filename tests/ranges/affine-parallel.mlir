// Each dimension of a parallel loop has its own bounds.
func.func @case(%x: i32, %y: i32) {
  affine.parallel (%i, %j) = (0, 5) to (10, 50) step (3, 10) {
    "expect.range"(%i) {smin = 0, smax = 9} : (index) -> ()
    "expect.range"(%j) {smin = 5, smax = 45} : (index) -> ()
  }
  return
}
