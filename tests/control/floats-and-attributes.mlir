// Constants that are no integers pass through branches and private functions too.
func.func @f(%side: i1) -> (f32, tensor<2xf32>, i32) {
  %half = arith.constant 0.5 : f32
  %table = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %sum, %kept = scf.if %side -> (f32, tensor<2xf32>) {
    %doubled = func.call @double(%half) : (f32) -> f32
    scf.yield %doubled, %table : f32, tensor<2xf32>
  } else {
    %one = arith.constant 1.0 : f32
    scf.yield %one, %table : f32, tensor<2xf32>
  }
  %whole = arith.fptosi %sum : f32 to i32
  return %sum, %kept, %whole : f32, tensor<2xf32>, i32
}

func.func private @double(%v: f32) -> f32 {
  %twice = arith.addf %v, %v : f32
  return %twice : f32
}
