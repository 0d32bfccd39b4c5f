// Two tests lead to one block, which sees what either lets through.
func.func @case(%x: i32, %y: i32) {
  %c10 = arith.constant 10 : i32
  %c20 = arith.constant 20 : i32
  %a = arith.cmpi eq, %x, %c10 : i32
  cf.cond_br %a, ^hit, ^next
^next:
  %b = arith.cmpi eq, %x, %c20 : i32
  cf.cond_br %b, ^hit, ^miss
^hit:
  "expect.range"(%x) {smin = 10, smax = 20} : (i32) -> ()
  return
^miss:
  return
}
