// A strided counter starts from a range on its stride.
func.func @case(%x: i32, %y: i32) {
  %c4 = arith.constant 4 : i32
  %c12 = arith.constant 12 : i32
  %c64 = arith.constant 64 : i32
  %start = arith.andi %x, %c12 : i32
  %r = scf.while (%i = %start) : (i32) -> i32 {
    %more = arith.cmpi ne, %i, %c64 : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    "expect.range"(%j) {smin = 0, smax = 60} : (i32) -> ()
    %next = arith.addi %j, %c4 : i32
    scf.yield %next : i32
  }
  return
}
