// An integer set guards its region.
func.func @case(%x: i32, %y: i32) {
  affine.for %i = 0 to 50 {
    affine.if affine_set<(d0) : (d0 - 10 >= 0, 30 - d0 >= 0)>(%i) {
      "expect.range"(%i) {smin = 10, smax = 30} : (index) -> ()
    }
    affine.if affine_set<(d0) : (d0 * 2 - 41 >= 0)>(%i) {
      "expect.range"(%i) {smin = 21, smax = 49} : (index) -> ()
    } else {
      "expect.range"(%i) {smin = 0, smax = 20} : (index) -> ()
    }
  }
  return
}
