// A mask that moves down until it is gone.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c128 = arith.constant 128 : i32
  %r = scf.while (%m = %c128) : (i32) -> i32 {
    %more = arith.cmpi ne, %m, %c0 : i32
    scf.condition(%more) %m : i32
  } do {
  ^bb0(%j: i32):
    "expect.range"(%j) {smin = 1, smax = 128} : (i32) -> ()
    %next = arith.shrui %j, %c1 : i32
    scf.yield %next : i32
  }
  "expect.range"(%r) {smin = 0, smax = 0} : (i32) -> ()
  return
}
