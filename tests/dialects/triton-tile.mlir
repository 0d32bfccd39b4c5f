// A tile's start is a multiple of its size, and its offsets are bounded by the grid.
"tt.func"() <{function_type = (!tt.ptr<f32>, i32) -> (), sym_name = "copy"}> ({
^bb0(%data: !tt.ptr<f32>, %length: i32):
  %tiles = arith.constant 1024 : i32
  %size = arith.constant 128 : i32
  %program = "tt.get_program_id"() <{axis = 0 : i32}> : () -> i32
  %tile = arith.remsi %program, %tiles : i32
  %start = arith.muli %tile, %size : i32
  %starts = "tt.splat"(%start) : (i32) -> tensor<32xi32>
  %lanes = "tt.make_range"() <{end = 32 : i32, start = 0 : i32}> : () -> tensor<32xi32>
  %four = arith.constant dense<4> : tensor<32xi32>
  %steps = arith.muli %lanes, %four : tensor<32xi32>
  %offsets = arith.addi %starts, %steps : tensor<32xi32>
  %column = "tt.expand_dims"(%offsets) <{axis = 1 : i32}> : (tensor<32xi32>) -> tensor<32x1xi32>
  %last = "tt.reduce"(%offsets) <{axis = 0 : i32}> ({
  ^bb0(%a: i32, %b: i32):
    %larger = arith.maxsi %a, %b : i32
    "tt.reduce.return"(%larger) : (i32) -> ()
  }) : (tensor<32xi32>) -> i32
  %zero = arith.constant dense<0> : tensor<32x1xi32>
  %inside = arith.cmpi sge, %column, %zero : tensor<32x1xi32>
  %pointers = "tt.splat"(%data) : (!tt.ptr<f32>) -> tensor<32x1x!tt.ptr<f32>>
  %targets = "tt.addptr"(%pointers, %column) : (tensor<32x1x!tt.ptr<f32>>, tensor<32x1xi32>) -> tensor<32x1x!tt.ptr<f32>>
  %ones = arith.constant dense<1.0> : tensor<32x1xf32>
  "tt.store"(%targets, %ones, %inside) : (tensor<32x1x!tt.ptr<f32>>, tensor<32x1xf32>, tensor<32x1xi1>) -> ()
  "tt.return"() : () -> ()
}) : () -> ()
