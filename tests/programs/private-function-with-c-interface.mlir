// A C interface is a public wrapper, so a private function that has one has unknown callers.
// PASSES: --sccp --remove-dead-values
// COUNT: 1 arith.addi

func.func private @twice(%x: i32) -> i32 attributes {llvm.emit_c_interface} {
  %sum = arith.addi %x, %x : i32
  return %sum : i32
}

func.func @caller() -> i32 {
  %three = arith.constant 3 : i32
  %r = call @twice(%three) : (i32) -> i32
  return %r : i32
}
