// Below a limit, the next value is at most the limit.
func.func @case(%x: i32, %y: i32) {
  %c1 = arith.constant 1 : i32
  %less = arith.cmpi slt, %x, %y : i32
  scf.if %less {
    %next = arith.addi %x, %c1 : i32
    %fits = arith.cmpi sle, %next, %y : i32
    %grew = arith.cmpi sgt, %next, %x : i32
    "expect.range"(%fits) {smin = -1, smax = -1} : (i1) -> ()
    "expect.range"(%grew) {smin = -1, smax = -1} : (i1) -> ()
    %last = arith.subi %y, %c1 : i32
    %in = arith.cmpi sle, %x, %last : i32
    "expect.range"(%in) {smin = -1, smax = -1} : (i1) -> ()
  }
  return
}
