// The last value of a counter below zero lies on its stride.
func.func @case(%x: i32, %y: i32) {
  %m50 = arith.constant -50 : i32
  %m3 = arith.constant -3 : i32
  %c9 = arith.constant 9 : i32
  scf.for %i = %m50 to %m3 step %c9 : i32 {
    "expect.range"(%i) {smin = -50, smax = -5} : (i32) -> ()
  }
  return
}
