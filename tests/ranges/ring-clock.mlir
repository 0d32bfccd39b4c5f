// Seconds carry into minutes.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c8 = arith.constant 8 : i32
  %c24 = arith.constant 24 : i32
  %c60 = arith.constant 60 : i32
  %c1023 = arith.constant 1023 : i32
  %low = arith.andi %x, %c1023 : i32
  %n = arith.muli %low, %c8 : i32
  %r, %t = scf.for %i = %c0 to %n step %c1 iter_args(%s = %c0, %m = %c0) -> (i32, i32) : i32 {
    %up = arith.addi %s, %c1 : i32
    %full = arith.cmpi eq, %up, %c60 : i32
    %ns = arith.select %full, %c0, %up : i32
    %more = arith.addi %m, %c1 : i32
    %hour = arith.cmpi eq, %more, %c24 : i32
    %wrapped = arith.select %hour, %c0, %more : i32
    %nm = arith.select %full, %wrapped, %m : i32
    "expect.range"(%s) {smin = 0, smax = 59} : (i32) -> ()
    "expect.range"(%m) {smin = 0, smax = 23} : (i32) -> ()
    scf.yield %ns, %nm : i32, i32
  }
  return
}
