// A flag says which arm gave the value beside it.
func.func @case(%x: i32, %y: i32) {
  %c50 = arith.constant 50 : i32
  %true = arith.constant true
  %false = arith.constant false
  %small = arith.cmpi ult, %x, %c50 : i32
  %ok, %v = scf.if %small -> (i1, i32) {
    scf.yield %true, %x : i1, i32
  } else {
    scf.yield %false, %y : i1, i32
  }
  scf.if %ok {
    "expect.range"(%v) {smin = 0, smax = 49} : (i32) -> ()
  }
  return
}
