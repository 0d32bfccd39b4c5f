// A carried value takes an offset of the counter on some trips.
func.func @case(%x: i32, %y: i32) {
  %m1 = arith.constant -1 : i32
  %c0 = arith.constant 0 : i32
  %c4 = arith.constant 4 : i32
  %c64 = arith.constant 64 : i32
  %c1000 = arith.constant 1000 : i32
  cf.br ^head(%c0, %m1 : i32, i32)
^head(%i: i32, %found: i32):
  %more = arith.cmpi slt, %i, %c64 : i32
  cf.cond_br %more, ^body, ^exit
^body:
  %hit = arith.cmpi eq, %i, %x : i32
  %at = arith.addi %i, %c1000 : i32
  %v = arith.select %hit, %at, %found : i32
  %next = arith.addi %i, %c4 : i32
  cf.br ^head(%next, %v : i32, i32)
^exit:
  "expect.range"(%found) {smin = -1, smax = 1060} : (i32) -> ()
  return
}
