// Each limit is the counter of the loop around it.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c8 = arith.constant 8 : i32
  %r = scf.while (%i = %c0) : (i32) -> i32 {
    %more = arith.cmpi slt, %i, %c8 : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    %s = scf.while (%k = %c0) : (i32) -> i32 {
      %more = arith.cmpi slt, %k, %j : i32
      scf.condition(%more) %k : i32
    } do {
    ^bb0(%l: i32):
      %t = scf.while (%m = %c0) : (i32) -> i32 {
        %more = arith.cmpi slt, %m, %l : i32
        scf.condition(%more) %m : i32
      } do {
      ^bb0(%n: i32):
        "expect.range"(%n) {smin = 0, smax = 5} : (i32) -> ()
        %n1 = arith.addi %n, %c1 : i32
        scf.yield %n1 : i32
      }
      "expect.range"(%t) {smin = 0, smax = 6} : (i32) -> ()
      %l1 = arith.addi %l, %c1 : i32
      scf.yield %l1 : i32
    }
    %j1 = arith.addi %j, %c1 : i32
    scf.yield %j1 : i32
  }
  "expect.range"(%r) {smin = 8, smax = 8} : (i32) -> ()
  return
}
