// A count that some trips start again.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c50 = arith.constant 50 : i32
  %r = scf.for %i = %c0 to %c50 step %c1 iter_args(%run = %c0) -> i32 : i32 {
    "expect.range"(%run) {smin = 0, smax = 49} : (i32) -> ()
    %stop = arith.cmpi eq, %i, %x : i32
    %up = arith.addi %run, %c1 : i32
    %v = arith.select %stop, %c0, %up : i32
    scf.yield %v : i32
  }
  "expect.range"(%r) {smin = 0, smax = 50} : (i32) -> ()
  return
}
