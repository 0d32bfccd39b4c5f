// The short form would give the body other types.
func.func @f(%t: tensor<4xi32>) {
  %3 = linalg.map outs(%t : tensor<4xi32>) (%out: i128) {
    %one = arith.constant 1 : i128
    linalg.yield %one : i128
  }
  return
}
