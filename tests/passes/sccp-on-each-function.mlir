// PASSES: --pass-pipeline=builtin.module(func.func(sccp))
// Nothing is learnt through the call, and the nested module is left alone.

func.func private @seven() -> i32 {
  %c3 = arith.constant 3 : i32
  %c4 = arith.constant 4 : i32
  %sum = arith.addi %c3, %c4 : i32
  return %sum : i32
}

func.func @caller() -> i32 {
  %r = call @seven() : () -> i32
  return %r : i32
}

module @nested {
  func.func @untouched() -> i32 {
    %c3 = arith.constant 3 : i32
    %sum = arith.addi %c3, %c3 : i32
    return %sum : i32
  }
}
