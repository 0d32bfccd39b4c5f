// A print of only a line break must not take the result of the next op for its operand.
// PASSES: --canonicalize
// COUNT: 2 vector.print

func.func @f(%x: i32) {
  %unused = arith.muli %x, %x : i32
  vector.print punctuation <newline>
  %twice = arith.addi %x, %x : i32
  vector.print %twice : i32
  return
}
