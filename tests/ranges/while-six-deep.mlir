// Each of six nested loops keeps its own bounds.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %c4 = arith.constant 4 : i32
  %c5 = arith.constant 5 : i32
  %c6 = arith.constant 6 : i32
  %c7 = arith.constant 7 : i32
  %r1 = scf.while (%k1 = %c0) : (i32) -> i32 {
    %go1 = arith.cmpi slt, %k1, %c3 : i32
    scf.condition(%go1) %k1 : i32
  } do {
  ^bb0(%a: i32):
    %r2 = scf.while (%k2 = %a) : (i32) -> i32 {
      %go2 = arith.cmpi slt, %k2, %c4 : i32
      scf.condition(%go2) %k2 : i32
    } do {
    ^bb0(%b: i32):
      %r3 = scf.while (%k3 = %b) : (i32) -> i32 {
        %go3 = arith.cmpi slt, %k3, %c5 : i32
        scf.condition(%go3) %k3 : i32
      } do {
      ^bb0(%c: i32):
        %r4 = scf.while (%k4 = %c) : (i32) -> i32 {
          %go4 = arith.cmpi slt, %k4, %c6 : i32
          scf.condition(%go4) %k4 : i32
        } do {
        ^bb0(%d: i32):
          %r5 = scf.while (%k5 = %d) : (i32) -> i32 {
            %go5 = arith.cmpi slt, %k5, %c7 : i32
            scf.condition(%go5) %k5 : i32
          } do {
          ^bb0(%e: i32):
            %r6 = scf.while (%k6 = %c0) : (i32) -> i32 {
              %go6 = arith.cmpi slt, %k6, %e : i32
              scf.condition(%go6) %k6 : i32
            } do {
            ^bb0(%f: i32):
              "expect.range"(%a) {smin = 0, smax = 2} : (i32) -> ()
              "expect.range"(%b) {smin = 0, smax = 3} : (i32) -> ()
              "expect.range"(%c) {smin = 0, smax = 4} : (i32) -> ()
              "expect.range"(%d) {smin = 0, smax = 5} : (i32) -> ()
              "expect.range"(%f) {smin = 0, smax = 5} : (i32) -> ()
              %nf = arith.addi %f, %c1 : i32
              scf.yield %nf : i32
            }
            "expect.range"(%r6) {smin = 0, smax = 6} : (i32) -> ()
            %ne = arith.addi %e, %c1 : i32
            scf.yield %ne : i32
          }
          %nd = arith.addi %d, %c1 : i32
          scf.yield %nd : i32
        }
        %nc = arith.addi %c, %c1 : i32
        scf.yield %nc : i32
      }
      %nb = arith.addi %b, %c1 : i32
      scf.yield %nb : i32
    }
    "expect.range"(%r2) {smin = 4, smax = 4} : (i32) -> ()
    %na = arith.addi %a, %c1 : i32
    scf.yield %na : i32
  }
  return
}
