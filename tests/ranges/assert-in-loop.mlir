// An assertion is all that bounds a carried value.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c40 = arith.constant 40 : i32
  %r = scf.while (%i = %c0) : (i32) -> i32 {
    %ok = arith.cmpi slt, %i, %c40 : i32
    cf.assert %ok, "out of range"
    %more = arith.cmpi ne, %i, %x : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    "expect.range"(%j) {smin = 0, smax = 39} : (i32) -> ()
    %next = arith.addi %j, %c1 : i32
    scf.yield %next : i32
  }
  "expect.range"(%r) {smin = 0, smax = 39} : (i32) -> ()
  return
}
