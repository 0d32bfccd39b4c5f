// A branch adds one amount or another.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c5 = arith.constant 5 : i32
  %c50 = arith.constant 50 : i32
  %side = arith.cmpi slt, %x, %c0 : i32
  %r = scf.for %i = %c0 to %c50 step %c1 iter_args(%acc = %c0) -> i32 : i32 {
    %v = scf.if %side -> i32 {
      %a = arith.addi %acc, %c2 : i32
      scf.yield %a : i32
    } else {
      %b = arith.addi %acc, %c5 : i32
      scf.yield %b : i32
    }
    scf.yield %v : i32
  }
  "expect.range"(%r) {smin = 100, smax = 250} : (i32) -> ()
  return
}
