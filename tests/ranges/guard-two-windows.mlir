// Either of two windows, each a conjunction.
func.func @case(%x: i32, %y: i32) {
  %c65 = arith.constant 65 : i32
  %c90 = arith.constant 90 : i32
  %c97 = arith.constant 97 : i32
  %c122 = arith.constant 122 : i32
  %a = arith.cmpi sge, %x, %c65 : i32
  %b = arith.cmpi sle, %x, %c90 : i32
  %upper = arith.andi %a, %b : i1
  %p = arith.cmpi sge, %x, %c97 : i32
  %q = arith.cmpi sle, %x, %c122 : i32
  %lower = arith.andi %p, %q : i1
  %letter = arith.ori %upper, %lower : i1
  scf.if %letter {
    "expect.range"(%x) {smin = 65, smax = 122} : (i32) -> ()
  }
  return
}
