// The default of a structured switch excludes its cases.
func.func @case(%x: i32, %y: i32) {
  %c5 = arith.constant 5 : i32
  %low = arith.remui %x, %c5 : i32
  %v = arith.index_castui %low : i32 to index
  scf.index_switch %v
  case 0 {
    scf.yield
  }
  case 1 {
    "expect.range"(%low) {smin = 1, smax = 1} : (i32) -> ()
    scf.yield
  }
  default {
    "expect.range"(%v) {smin = 2, smax = 4} : (index) -> ()
  }
  return
}
