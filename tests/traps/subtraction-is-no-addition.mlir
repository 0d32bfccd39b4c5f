// Subtracting a constant is adding its negation, but the promises of the two differ.
func.func @f(%x: i8, %y: i8) {
  %one = arith.constant 1 : i8
  %least = arith.constant -128 : i8
  %before = arith.subi %x, %one overflow<nuw> : i8
  %is_above = arith.cmpi ugt, %before, %x : i8
  %moved = arith.subi %y, %least overflow<nsw> : i8
  %is_below = arith.cmpi slt, %moved, %y : i8
  return
}
func.func @main() {
  %x = arith.constant 5 : i8
  %y = arith.constant -5 : i8
  call @f(%x, %y) : (i8, i8) -> ()
  return
}
