// A guarded loop whose incremented counter meets a variable limit.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c127 = arith.constant 127 : i32
  %n = arith.andi %x, %c127 : i32
  %any = arith.cmpi sgt, %n, %c0 : i32
  cf.cond_br %any, ^body(%c0 : i32), ^exit
^body(%i: i32):
  "expect.range"(%i) {smin = 0, smax = 126} : (i32) -> ()
  %next = arith.addi %i, %c1 : i32
  %done = arith.cmpi eq, %next, %n : i32
  cf.cond_br %done, ^exit, ^body(%next : i32)
^exit:
  return
}
