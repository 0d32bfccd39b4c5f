// MLIR accepts no truncation of an unranked tensor, however small its elements are.
// PASSES: --arith-int-range-narrowing=int-bitwidths-supported=8
// COUNT: 0 xi8>

func.func @zeros(%t: tensor<*xi32>) -> tensor<*xi32> {
  %zero = arith.xori %t, %t : tensor<*xi32>
  %sum = arith.addi %zero, %zero : tensor<*xi32>
  return %sum : tensor<*xi32>
}
