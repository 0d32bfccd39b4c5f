// Integers of no bits, of one bit, and of more than a machine word.
func.func @f(%none: i0, %bit: i1) -> (i8, i8, i200) {
  %zero = arith.extui %none : i0 to i8
  %signed = arith.extsi %bit : i1 to i8
  %c1 = arith.constant 1 : i200
  %c150 = arith.constant 150 : i200
  %large = arith.shli %c1, %c150 : i200
  %either = arith.select %bit, %large, %c1 : i200
  return %zero, %signed, %either : i8, i8, i200
}
