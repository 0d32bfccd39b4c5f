// select case (n): case (:0), case (5:9), case default.
func.func @classify(%n: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %five = arith.constant 5 : i32
  %nine = arith.constant 9 : i32
  "fir.select_case"(%n, %zero, %five, %nine, %nine, %n, %n, %n)[^low, ^middle, ^other] <{operandSegmentSizes = array<i32: 1, 3, 4>}> {case_tags = [#fir.upper, #fir.interval, unit], compare_operand_offsets = array<i32: 1, 2, 0>, target_operand_offsets = array<i32: 2, 1, 1>} : (i32, i32, i32, i32, i32, i32, i32, i32) -> ()
^low(%unused: i32, %at_most_zero: i32):
  return %at_most_zero : i32
^middle(%digit: i32):
  return %digit : i32
^other(%positive: i32):
  return %positive : i32
}
