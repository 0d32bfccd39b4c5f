// Two inequality tests, one inside the other.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %c8 = arith.constant 8 : i32
  %c30 = arith.constant 30 : i32
  %r = scf.while (%i = %c0) : (i32) -> i32 {
    %more = arith.cmpi ne, %i, %c8 : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    %s = scf.while (%k = %c30) : (i32) -> i32 {
      %in = arith.cmpi ne, %k, %c0 : i32
      scf.condition(%in) %k : i32
    } do {
    ^bb0(%l: i32):
      "expect.range"(%l) {smin = 3, smax = 30} : (i32) -> ()
      "expect.range"(%j) {smin = 0, smax = 7} : (i32) -> ()
      %down = arith.subi %l, %c3 : i32
      scf.yield %down : i32
    }
    %next = arith.addi %j, %c1 : i32
    scf.yield %next : i32
  }
  "expect.range"(%r) {smin = 8, smax = 8} : (i32) -> ()
  return
}
