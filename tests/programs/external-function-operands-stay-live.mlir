// A function with no body may use all of its arguments. Its signature and the values passed to it must stay.
// PASSES: --remove-dead-values
// COUNT: 1 call @printI64(%doubled)
// COUNT: 0 arith.muli

func.func private @printI64(i64)
func.func private @printNewline()

func.func @emit(%x: i64) {
  %doubled = arith.addi %x, %x : i64
  %unused = arith.muli %x, %x : i64
  call @printI64(%doubled) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}

func.func @main() {
  %v0 = arith.constant 21 : i64
  call @emit(%v0) : (i64) -> ()
  return
}
