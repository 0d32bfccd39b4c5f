// The first region takes two values and the second three, in another order. %junk goes round the
// loop and feeds only itself. %tag is made in the first region and leaves as a result.
func.func @arities(%out: memref<i32>) -> i8 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %ten = arith.constant 10 : i32
  %seed = arith.constant 5 : i64
  %cell = memref.alloca() : memref<i32>
  %r:3 = scf.while (%i = %zero, %junk = %seed) : (i32, i64) -> (i64, i8, i32) {
    %tag = arith.constant 7 : i8
    %more = arith.cmpi slt, %i, %ten : i32
    memref.store %i, %cell[] : memref<i32>
    scf.condition(%more) %junk, %tag, %i : i64, i8, i32
  } do {
  ^body(%junk2: i64, %tag2: i8, %j: i32):
    %seen = memref.load %cell[] : memref<i32>
    memref.store %seen, %out[] : memref<i32>
    %next = arith.addi %j, %one : i32
    %junk3 = arith.xori %junk2, %seed : i64
    scf.yield %next, %junk3 : i32, i64
  }
  memref.store %one, %cell[] : memref<i32>
  return %r#1 : i8
}
