// Two counters approach each other.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c63 = arith.constant 63 : i32
  %n = arith.andi %x, %c63 : i32
  %r:2 = scf.while (%lo = %c0, %hi = %n) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi slt, %lo, %hi : i32
    scf.condition(%more) %lo, %hi : i32, i32
  } do {
  ^bb0(%a: i32, %b: i32):
    "expect.range"(%b) {smin = 1, smax = 63} : (i32) -> ()
    %gap = arith.subi %b, %a : i32
    "expect.range"(%gap) {smin = 1, smax = 63} : (i32) -> ()
    %up = arith.addi %a, %c1 : i32
    %down = arith.subi %b, %c1 : i32
    scf.yield %up, %down : i32, i32
  }
  return
}
