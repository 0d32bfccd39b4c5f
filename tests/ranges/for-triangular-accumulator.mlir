// A count through a nest whose inner limit varies.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %c4 = arith.constant 4 : i32
  %c7 = arith.constant 7 : i32
  %n = arith.andi %x, %c7 : i32
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%a = %c0) -> i32 : i32 {
    %s = scf.for %j = %c0 to %n step %c1 iter_args(%b = %a) -> i32 : i32 {
      %v = arith.addi %b, %c3 : i32
      scf.yield %v : i32
    }
    scf.yield %s : i32
  }
  "expect.range"(%r) {smin = 0, smax = 84} : (i32) -> ()
  return
}
