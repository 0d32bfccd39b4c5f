// One fact covers all the elements of a vector, and a select guards each element's arms.
func.func @case(%x: vector<4xi32>) {
  %mask = arith.constant dense<15> : vector<4xi32>
  %steps = arith.constant dense<[-3, 0, 2, 9]> : vector<4xi32>
  %limit = arith.constant dense<20> : vector<4xi32>
  %low = arith.andi %x, %mask : vector<4xi32>
  %sum = arith.addi %low, %steps : vector<4xi32>
  "expect.range"(%sum) {smin = -3, smax = 24} : (vector<4xi32>) -> ()
  %small = arith.cmpi ult, %x, %limit : vector<4xi32>
  %v = arith.select %small, %x, %mask : vector<4xi1>, vector<4xi32>
  "expect.range"(%v) {smin = 0, smax = 19} : (vector<4xi32>) -> ()
  return
}
