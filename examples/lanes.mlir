func.func @offset() -> i32 {
  %four = arith.constant 4 : i32
  %stride = arith.addi %four, %four : i32
  %lane = warp.lane
  %offset = arith.muli %lane, %stride : i32
  return %offset : i32
}
