// A counter below an unknown limit cannot wrap.
func.func @case(%x: i32, %y: i32) {
  %c1 = arith.constant 1 : i32
  %c2147483000 = arith.constant 2147483000 : i32
  %r = scf.while (%i = %c2147483000) : (i32) -> i32 {
    %more = arith.cmpi slt, %i, %x : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    "expect.range"(%j) {smin = 2147483000, smax = 2147483646} : (i32) -> ()
    %next = arith.addi %j, %c1 : i32
    scf.yield %next : i32
  }
  "expect.range"(%r) {smin = 2147483000, smax = 2147483647} : (i32) -> ()
  return
}
