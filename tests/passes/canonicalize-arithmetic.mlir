// PASSES: --canonicalize

func.func @constants() -> (i8, f32, i8, i1, i8) {
  %c100 = arith.constant 100 : i8
  %again = arith.constant 100 : i8
  %zero = arith.constant 0 : i8
  %wrapped = arith.addi %c100, %again : i8
  %half = arith.constant 0.5 : f32
  %quarter = arith.mulf %half, %half : f32
  %sum, %carry = arith.addui_extended %wrapped, %c100 : i8, i1
  %undefined = arith.divsi %c100, %zero : i8
  return %wrapped, %quarter, %sum, %carry, %undefined : i8, f32, i8, i1, i8
}

func.func @identities(%x: i8, %y: i8, %flag: i1) -> (i8, i8, i8, i8, i8, i1) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %true = arith.constant true
  %false = arith.constant false
  %plus = arith.addi %zero, %x : i8
  %times = arith.muli %plus, %one : i8
  %nothing = arith.xori %y, %y : i8
  %sum = arith.addi %x, %y : i8
  %back = arith.subi %sum, %x : i8
  %wide = arith.extsi %x : i8 to i32
  %narrow = arith.trunci %wide : i32 to i8
  %first = arith.addi %x, %one : i8
  %second = arith.addi %first, %one : i8
  %same = arith.select %flag, %true, %false : i1
  return %times, %nothing, %back, %narrow, %second, %same : i8, i8, i8, i8, i8, i1
}

// Each of these round trips can lose bits, the second where index has 32.
func.func @lossy(%x: i32, %y: i64) -> (i32, i64) {
  %narrow = arith.trunci %x : i32 to i8
  %wide = arith.extsi %narrow : i8 to i32
  %index = arith.index_cast %y : i64 to index
  %back = arith.index_cast %index : index to i64
  return %wide, %back : i32, i64
}

func.func @own_operand() {
  test.graph_region {
    %zero = arith.constant 0 : i8
    %a = arith.addi %a, %zero : i8
    "vendor.use"(%a) : (i8) -> ()
  }
  return
}
