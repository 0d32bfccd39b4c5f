// Affine loops with a step, and with bounds that are a maximum and a minimum.
func.func @case(%x: i32, %y: i32) {
  affine.for %i = 0 to 100 step 16 {
    "expect.range"(%i) {smin = 0, smax = 96} : (index) -> ()
    affine.for %j = max affine_map<(d0) -> (d0 - 3, 2)>(%i) to min affine_map<(d0) -> (d0 + 16, 100)>(%i) {
      "expect.range"(%j) {smin = 2, smax = 99} : (index) -> ()
    }
  }
  return
}
