// The magnitude of a bounded value.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %byte = arith.trunci %x : i32 to i8
  %v = arith.extsi %byte : i8 to i32
  %negative = arith.cmpi slt, %v, %c0 : i32
  %negated = arith.subi %c0, %v : i32
  %abs = arith.select %negative, %negated, %v : i32
  "expect.range"(%abs) {smin = 0, smax = 128} : (i32) -> ()
  return
}
