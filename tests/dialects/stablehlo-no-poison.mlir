// A zero divisor gives any value, and an oversized shift gives zero. Neither case may be assumed away.
func.func @main() -> (tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>) {
  %from_zero = "stablehlo.iota"() <{iota_dimension = 0 : i64}> : () -> tensor<4xi32>
  %thirty = "stablehlo.constant"() <{value = dense<30> : tensor<4xi32>}> : () -> tensor<4xi32>
  %zero = "stablehlo.constant"() <{value = dense<0> : tensor<4xi32>}> : () -> tensor<4xi32>
  %ones = "stablehlo.not"(%zero) : (tensor<4xi32>) -> tensor<4xi32>
  %from_thirty = "stablehlo.add"(%from_zero, %thirty) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %sure = "stablehlo.divide"(%thirty, %from_thirty) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %unsure = "stablehlo.divide"(%thirty, %from_zero) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %by_zero = "stablehlo.remainder"(%thirty, %zero) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %shifted = "stablehlo.shift_right_logical"(%ones, %from_thirty) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %gone = "stablehlo.shift_left"(%thirty, %ones) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %signs = "stablehlo.shift_right_arithmetic"(%ones, %ones) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %sure, %unsure, %by_zero, %shifted, %gone, %signs : tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>
}
