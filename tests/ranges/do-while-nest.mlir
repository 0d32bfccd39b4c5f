// The outer test comes after an inner loop that carries its counter along.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %c4 = arith.constant 4 : i32
  %c50 = arith.constant 50 : i32
  %r = scf.while (%i = %c0) : (i32) -> i32 {
    %s, %t = scf.while (%k = %c0, %last = %i) : (i32, i32) -> (i32, i32) {
      %in = arith.cmpi slt, %k, %c4 : i32
      scf.condition(%in) %k, %last : i32, i32
    } do {
    ^bb0(%l: i32, %kept: i32):
      %pick = arith.cmpi eq, %l, %x : i32
      %v = arith.select %pick, %i, %kept : i32
      %up = arith.addi %l, %c1 : i32
      scf.yield %up, %v : i32, i32
    }
    "expect.range"(%t) {smin = 0, smax = 48} : (i32) -> ()
    %next = arith.addi %t, %c3 : i32
    %more = arith.cmpi slt, %next, %c50 : i32
    scf.condition(%more) %next : i32
  } do {
  ^bb0(%j: i32):
    scf.yield %j : i32
  }
  "expect.range"(%r) {smin = 51, smax = 51} : (i32) -> ()
  return
}
