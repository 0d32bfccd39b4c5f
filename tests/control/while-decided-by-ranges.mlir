// No constant decides the condition, but a range does.
func.func @f(%x: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %c15 = arith.constant 15 : i32
  %r = scf.while (%i = %c1) : (i32) -> i32 {
    %low = arith.andi %x, %c15 : i32
    %large = arith.cmpi sgt, %low, %c15 : i32
    scf.condition(%large) %i : i32
  } do {
  ^bb0(%j: i32):
    scf.yield %x : i32
  }
  return %r : i32
}
