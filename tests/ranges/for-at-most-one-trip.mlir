// A loop that runs once or not at all.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %c7 = arith.constant 7 : i32
  %n = arith.andi %x, %c1 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %c7) -> i32 : i32 {
    "expect.range"(%acc) {smin = 7, smax = 7} : (i32) -> ()
    %v = arith.muli %acc, %c3 : i32
    scf.yield %v : i32
  }
  "expect.range"(%r) {smin = 7, smax = 21} : (i32) -> ()
  return
}
