// A sum over the trips of a loop that counts down.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c2 = arith.constant 2 : i32
  %c7 = arith.constant 7 : i32
  %c20 = arith.constant 20 : i32
  %d = arith.andi %x, %c7 : i32
  %r, %s = scf.while (%i = %c20, %acc = %c0) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi sgt, %i, %c0 : i32
    scf.condition(%more) %i, %acc : i32, i32
  } do {
  ^bb0(%j: i32, %sum: i32):
    "expect.range"(%sum) {smin = 0, smax = 63} : (i32) -> ()
    %next = arith.subi %j, %c2 : i32
    %grown = arith.addi %sum, %d : i32
    scf.yield %next, %grown : i32, i32
  }
  "expect.range"(%s) {smin = 0, smax = 70} : (i32) -> ()
  return
}
