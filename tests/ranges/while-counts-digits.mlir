// A value that is divided until it is gone.
func.func @case(%x: i32, %y: i32) {
  %c10 = arith.constant 10 : i32
  %c1023 = arith.constant 1023 : i32
  %v = arith.andi %x, %c1023 : i32
  %r = scf.while (%n = %v) : (i32) -> i32 {
    %more = arith.cmpi sge, %n, %c10 : i32
    scf.condition(%more) %n : i32
  } do {
  ^bb0(%m: i32):
    %digit = arith.remsi %m, %c10 : i32
    "expect.range"(%digit) {smin = 0, smax = 9} : (i32) -> ()
    "expect.range"(%m) {smin = 10, smax = 1023} : (i32) -> ()
    %less = arith.divsi %m, %c10 : i32
    scf.yield %less : i32
  }
  "expect.range"(%r) {smin = 0, smax = 9} : (i32) -> ()
  return
}
