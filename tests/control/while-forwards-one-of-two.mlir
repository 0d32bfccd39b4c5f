// The condition forwards one of two carried values, and the body yields two again.
func.func @f(%go: i1) -> i32 {
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i64
  %r = scf.while (%wide = %c3, %narrow = %c1) : (i64, i32) -> i32 {
    scf.condition(%go) %narrow : i32
  } do {
  ^bb0(%v: i32):
    %square = arith.muli %v, %v : i32
    %extended = arith.extsi %square : i32 to i64
    %triple = arith.muli %extended, %c3 : i64
    scf.yield %triple, %square : i64, i32
  }
  return %r : i32
}
