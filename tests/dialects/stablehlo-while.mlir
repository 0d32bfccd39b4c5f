// The test region sees the counter's last value, the body does not, and only one branch can run.
func.func @main(%data: tensor<4xf32>) -> (tensor<i32>, tensor<i32>) {
  %zero = "stablehlo.constant"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %three = "stablehlo.constant"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %limit = "stablehlo.constant"() <{value = dense<16> : tensor<i32>}> : () -> tensor<i32>
  %end:2 = "stablehlo.while"(%zero, %data) ({
  ^bb0(%tested: tensor<i32>, %unused: tensor<4xf32>):
    %more = "stablehlo.compare"(%tested, %limit) <{comparison_direction = #stablehlo<comparison_direction LT>}> : (tensor<i32>, tensor<i32>) -> tensor<i1>
    "stablehlo.return"(%more) : (tensor<i1>) -> ()
  }, {
  ^bb0(%counter: tensor<i32>, %values: tensor<4xf32>):
    %next = "stablehlo.add"(%counter, %three) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %squares = "stablehlo.multiply"(%values, %values) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
    "stablehlo.return"(%next, %squares) : (tensor<i32>, tensor<4xf32>) -> ()
  }) : (tensor<i32>, tensor<4xf32>) -> (tensor<i32>, tensor<4xf32>)
  %chosen = "stablehlo.case"(%end#0) ({
    "stablehlo.return"(%zero) : (tensor<i32>) -> ()
  }, {
    "stablehlo.return"(%three) : (tensor<i32>) -> ()
  }) : (tensor<i32>) -> tensor<i32>
  return %end#0, %chosen : tensor<i32>, tensor<i32>
}
