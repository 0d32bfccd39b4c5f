// A test of the counter picks the amount of each trip.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %c20 = arith.constant 20 : i32
  %r, %s = scf.while (%i = %c0, %acc = %c0) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi slt, %i, %c20 : i32
    scf.condition(%more) %i, %acc : i32, i32
  } do {
  ^bb0(%j: i32, %a: i32):
    %hit = arith.cmpi sle, %j, %x : i32
    %d = arith.select %hit, %c3, %c0 : i32
    %v = arith.addi %a, %d : i32
    %next = arith.addi %j, %c1 : i32
    scf.yield %next, %v : i32, i32
  }
  "expect.range"(%s) {smin = 0, smax = 60} : (i32) -> ()
  return
}
