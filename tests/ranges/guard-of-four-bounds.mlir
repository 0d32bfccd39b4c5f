// A conjunction of four tests, under a negation.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c100 = arith.constant 100 : i32
  %c480 = arith.constant 480 : i32
  %c640 = arith.constant 640 : i32
  %true = arith.constant true
  %a = arith.cmpi slt, %x, %c0 : i32
  %b = arith.cmpi sge, %x, %c640 : i32
  %c = arith.cmpi slt, %y, %c0 : i32
  %d = arith.cmpi sge, %y, %c480 : i32
  %ab = arith.ori %a, %b : i1
  %cd = arith.ori %c, %d : i1
  %out = arith.ori %ab, %cd : i1
  %in = arith.xori %out, %true : i1
  %fits = arith.cmpi slt, %y, %c100 : i32
  %both = arith.andi %in, %fits : i1
  scf.if %both {
    "expect.range"(%x) {smin = 0, smax = 639} : (i32) -> ()
    "expect.range"(%y) {smin = 0, smax = 99} : (i32) -> ()
  }
  return
}
