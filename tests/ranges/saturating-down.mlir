// A level that falls to a floor and stays there.
func.func @case(%x: i32, %y: i32) {
  %m10 = arith.constant -10 : i32
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c7 = arith.constant 7 : i32
  %c100 = arith.constant 100 : i32
  %c255 = arith.constant 255 : i32
  %n = arith.andi %x, %c255 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%level = %c100) -> i32 : i32 {
    "expect.range"(%level) {smin = -10, smax = 100} : (i32) -> ()
    %down = arith.subi %level, %c7 : i32
    %v = arith.maxsi %down, %m10 : i32
    scf.yield %v : i32
  }
  "expect.range"(%r) {smin = -10, smax = 100} : (i32) -> ()
  return
}
