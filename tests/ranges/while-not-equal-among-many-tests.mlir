// Other tests of the counter must not crowd out the one that ends the loop.
func.func @case(%x: i32, %y: i32) {
  %m9 = arith.constant -9 : i32
  %m5 = arith.constant -5 : i32
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c90 = arith.constant 90 : i32
  %c500 = arith.constant 500 : i32
  %c700 = arith.constant 700 : i32
  %c1000 = arith.constant 1000 : i32
  %r = scf.while (%i = %c0) : (i32) -> i32 {
    %more = arith.cmpi ne, %i, %c90 : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    %a = arith.cmpi ne, %j, %m5 : i32
    cf.assert %a, "out of range"
    %b = arith.cmpi slt, %j, %c1000 : i32
    cf.assert %b, "out of range"
    %c = arith.cmpi ne, %j, %c500 : i32
    cf.assert %c, "out of range"
    %d = arith.cmpi sgt, %j, %m9 : i32
    cf.assert %d, "out of range"
    %e = arith.cmpi ne, %j, %c700 : i32
    cf.assert %e, "out of range"
    "expect.range"(%j) {smin = 0, smax = 89} : (i32) -> ()
    %next = arith.addi %j, %c1 : i32
    scf.yield %next : i32
  }
  "expect.range"(%r) {smin = 90, smax = 90} : (i32) -> ()
  return
}
