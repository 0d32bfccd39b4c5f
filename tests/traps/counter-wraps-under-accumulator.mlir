// The counter goes round several times before it meets its limit, so it does not count the trips.
func.func @main() {
  %zero = arith.constant 0 : i4
  %step = arith.constant 5 : i4
  %limit = arith.constant 7 : i4
  %none = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %last, %trips = scf.while (%i = %zero, %sum = %none) : (i4, i32) -> (i4, i32) {
    %more = arith.cmpi ne, %i, %limit : i4
    scf.condition(%more) %i, %sum : i4, i32
  } do {
  ^bb0(%i: i4, %sum: i32):
    %next = arith.addi %i, %step : i4
    %total = arith.addi %sum, %one : i32
    scf.yield %next, %total : i4, i32
  }
  vector.print %trips : i32
  return
}
