// A mask says nothing about the elements that it was computed from once it is shuffled.
func.func @main() {
  %values = arith.constant dense<[1, 100]> : vector<2xi8>
  %ten = arith.constant dense<10> : vector<2xi8>
  %small = arith.cmpi slt, %values, %ten : vector<2xi8>
  %swapped = "vector.shuffle"(%small, %small) <{mask = array<i64: 1, 0>}>
      : (vector<2xi1>, vector<2xi1>) -> vector<2xi1>
  %chosen = arith.select %swapped, %values, %ten : vector<2xi1>, vector<2xi8>
  return
}
