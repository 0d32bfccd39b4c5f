// Each exit leaves less for the code after it.
func.func @case(%x: i32, %y: i32) {
  %m3 = arith.constant -3 : i32
  %c12 = arith.constant 12 : i32
  %low = arith.cmpi slt, %x, %m3 : i32
  cf.cond_br %low, ^out, ^second
^second:
  %high = arith.cmpi sgt, %x, %c12 : i32
  cf.cond_br %high, ^out, ^third
^third:
  %top = arith.cmpi eq, %x, %c12 : i32
  cf.cond_br %top, ^out, ^rest
^rest:
  "expect.range"(%x) {smin = -3, smax = 11} : (i32) -> ()
  cf.br ^out
^out:
  return
}
