// The counters of a forall, normalised and not.
func.func @case(%x: i32, %y: i32) {
  scf.forall (%i, %j) in (4, 9) {
    "expect.range"(%i) {smin = 0, smax = 3} : (index) -> ()
    "expect.range"(%j) {smin = 0, smax = 8} : (index) -> ()
  }
  scf.forall (%k) = (3) to (30) step (8) {
    "expect.range"(%k) {smin = 3, smax = 27} : (index) -> ()
  }
  return
}
