// Sizes come from types, and facts follow elements through ops that only move them.
func.func @shapes(%data: tensor<4x?x16xf32>, %at: index) -> (index, index, index, index) {
  %first = arith.constant 0 : index
  %second = arith.constant 1 : index
  %third = arith.constant 2 : index
  %rows = "tensor.dim"(%data, %first) : (tensor<4x?x16xf32>, index) -> index
  %dynamic = "tensor.dim"(%data, %second) : (tensor<4x?x16xf32>, index) -> index
  %rank = "tensor.rank"(%data) : (tensor<4x?x16xf32>) -> index
  %pair = "tensor.from_elements"(%rows, %third) : (index, index) -> tensor<2xindex>
  %either = "tensor.extract"(%pair, %at) : (tensor<2xindex>, index) -> index
  %lanes = "vector.step"() : () -> vector<8xindex>
  %scalable = "vector.step"() : () -> vector<[8]xindex>
  %lane = "vector.extract"(%lanes, %at) <{static_position = array<i64: -9223372036854775808>}> : (vector<8xindex>, index) -> index
  return %dynamic, %rank, %either, %lane : index, index, index, index
}
