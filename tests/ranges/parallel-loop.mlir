// The counters of a parallel loop.
func.func @case(%x: i32, %y: i32) {
  %c15 = arith.constant 15 : i32
  %i0 = arith.constant 0 : index
  %i1 = arith.constant 1 : index
  %i2 = arith.constant 2 : index
  %i5 = arith.constant 5 : index
  %i20 = arith.constant 20 : index
  %count = arith.andi %x, %c15 : i32
  %n = arith.index_cast %count : i32 to index
  scf.parallel (%i, %j) = (%i0, %i2) to (%n, %i20) step (%i1, %i5) {
    %in = arith.cmpi slt, %i, %n : index
    "expect.range"(%i) {smin = 0, smax = 14} : (index) -> ()
    "expect.range"(%j) {smin = 2, smax = 17} : (index) -> ()
    "expect.range"(%in) {smin = -1, smax = -1} : (i1) -> ()
    scf.reduce
  }
  return
}
