// A carried bit that flips, and flags that gather.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c7 = arith.constant 7 : i32
  %c9 = arith.constant 9 : i32
  %r:2 = scf.for %i = %c0 to %c9 step %c1 iter_args(%side = %c0, %seen = %c0) -> (i32, i32) : i32 {
    "expect.range"(%side) {smin = 0, smax = 1} : (i32) -> ()
    %flipped = arith.xori %side, %c1 : i32
    %bits = arith.shrui %x, %i : i32
    %flag = arith.andi %bits, %c7 : i32
    %more = arith.ori %seen, %flag : i32
    scf.yield %flipped, %more : i32, i32
  }
  "expect.range"(%r#1) {smin = 0, smax = 7} : (i32) -> ()
  return
}
