// A remainder bounds an index that some trips pass on unchanged.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c12 = arith.constant 12 : i32
  %c255 = arith.constant 255 : i32
  %n = arith.andi %x, %c255 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%k = %c0) -> i32 : i32 {
    %skip = arith.cmpi eq, %i, %y : i32
    %up = arith.addi %k, %c1 : i32
    %rest = arith.remui %up, %c12 : i32
    %v = arith.select %skip, %k, %rest : i32
    scf.yield %v : i32
  }
  "expect.range"(%r) {smin = 0, smax = 11} : (i32) -> ()
  return
}
