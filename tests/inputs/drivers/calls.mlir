// No caller wants the second result of @fill, so %extra is dead. @fill writes each caller's own
// buffer, and only %a is read afterwards, by @peek.
func.func private @fill(%buffer: memref<i32>, %x: i32, %extra: i32) -> (i32, i32) {
  memref.store %x, %buffer[] : memref<i32>
  %twice = arith.addi %x, %x : i32
  return %twice, %extra : i32, i32
}

func.func private @peek(%source: memref<i32>) -> i32 {
  %held = memref.load %source[] : memref<i32>
  return %held : i32
}

func.func private @external(i32)

func.func @caller() -> i32 {
  %three = arith.constant 3 : i32
  %nine = arith.constant 9 : i32
  %a = memref.alloca() : memref<i32>
  %b = memref.alloca() : memref<i32>
  %first:2 = call @fill(%a, %three, %nine) : (memref<i32>, i32, i32) -> (i32, i32)
  %second:2 = call @fill(%b, %three, %nine) : (memref<i32>, i32, i32) -> (i32, i32)
  %read = call @peek(%a) : (memref<i32>) -> i32
  call @external(%second#0) : (i32) -> ()
  return %read : i32
}
