// A falling counter steps past zero, on its stride.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c5 = arith.constant 5 : i32
  %c103 = arith.constant 103 : i32
  %r = scf.while (%i = %c103) : (i32) -> i32 {
    %more = arith.cmpi sgt, %i, %c0 : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    "expect.range"(%j) {smin = 3, smax = 103} : (i32) -> ()
    %next = arith.subi %j, %c5 : i32
    scf.yield %next : i32
  }
  "expect.range"(%r) {smin = -2, smax = -2} : (i32) -> ()
  return
}
