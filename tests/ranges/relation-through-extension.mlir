// Extending both sides keeps their order.
func.func @case(%x: i32, %y: i32) {
  %less = arith.cmpi slt, %x, %y : i32
  scf.if %less {
    %a = arith.index_cast %x : i32 to index
    %b = arith.index_cast %y : i32 to index
    %in = arith.cmpi slt, %a, %b : index
    "expect.range"(%in) {smin = -1, smax = -1} : (i1) -> ()
  }
  return
}
