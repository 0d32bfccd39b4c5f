// A value that doubles is bounded by its test.
func.func @case(%x: i32, %y: i32) {
  %c1 = arith.constant 1 : i32
  %c64 = arith.constant 64 : i32
  %r = scf.while (%i = %c1) : (i32) -> i32 {
    %more = arith.cmpi sle, %i, %c64 : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    "expect.range"(%j) {smin = 1, smax = 64} : (i32) -> ()
    %next = arith.shli %j, %c1 : i32
    scf.yield %next : i32
  }
  return
}
