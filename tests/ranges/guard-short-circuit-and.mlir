// A conjunction spelt as a branch that yields a truth value.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c50 = arith.constant 50 : i32
  %false = arith.constant false
  %a = arith.cmpi sgt, %x, %c0 : i32
  %both = scf.if %a -> i1 {
    %b = arith.cmpi slt, %x, %c50 : i32
    scf.yield %b : i1
  } else {
    scf.yield %false : i1
  }
  scf.if %both {
    "expect.range"(%x) {smin = 1, smax = 49} : (i32) -> ()
  }
  return
}
