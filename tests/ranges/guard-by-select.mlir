// Conjunction and disjunction spelt as selects.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c2 = arith.constant 2 : i32
  %c7 = arith.constant 7 : i32
  %c50 = arith.constant 50 : i32
  %false = arith.constant false
  %true = arith.constant true
  %a = arith.cmpi sgt, %x, %c0 : i32
  %b = arith.cmpi slt, %x, %c50 : i32
  %both = arith.select %a, %b, %false : i1
  scf.if %both {
    "expect.range"(%x) {smin = 1, smax = 49} : (i32) -> ()
  }
  %p = arith.cmpi eq, %y, %c2 : i32
  %q = arith.cmpi eq, %y, %c7 : i32
  %either = arith.select %p, %true, %q : i1
  scf.if %either {
    "expect.range"(%y) {smin = 2, smax = 7} : (i32) -> ()
  }
  return
}
