// PASSES: --arith-int-range-narrowing=int-bitwidths-supported=8,16,32

func.func @arithmetic(%x: i8, %y: i8) -> (i64, i64, i1) {
  %a = arith.extui %x : i8 to i64
  %b = arith.extsi %y : i8 to i64
  %sum = arith.addi %a, %b overflow<nsw> : i64
  %product = arith.muli %sum, %sum : i64
  %less = arith.cmpi slt, %a, %b : i64
  return %sum, %product, %less : i64, i64, i1
}

// In 8 bits, the remainder of -128 by -1 would trap and the shift could be too far.
func.func @operands_decide(%x: i8, %y: i8, %amount: i4) -> (i64, i64) {
  %a = arith.extsi %x : i8 to i64
  %b = arith.extsi %y : i8 to i64
  %rem = arith.remsi %a, %b : i64
  %by = arith.extui %amount : i4 to i64
  %shifted = arith.shrsi %a, %by : i64
  return %rem, %shifted : i64, i64
}

// A cast from an integer is no valid symbol.
func.func @affine_symbol(%x: i4, %byte: i8, %buffer: memref<?xi8>) {
  %base = arith.index_castui %x : i4 to index
  affine.for %i = 0 to 4 {
    %offset = arith.addi %base, %base : index
    affine.store %byte, %buffer[symbol(%offset)] : memref<?xi8>
  }
  return
}

// The first counter ends at 150, which takes 16 bits.
func.func @main() {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c50 = arith.constant 50 : i64
  %c120 = arith.constant 120 : i64
  %total = scf.for %i = %c0 to %c120 step %c50 iter_args(%sum = %c0) -> i64 : i64 {
    %next = arith.addi %sum, %c1 : i64
    scf.yield %next : i64
  }
  vector.print %total : i64
  %last = scf.while (%i = %c0) : (i64) -> i64 {
    %more = arith.cmpi slt, %i, %c120 : i64
    scf.condition(%more) %i : i64
  } do {
  ^bb0(%j: i64):
    %next = arith.addi %j, %c1 : i64
    scf.yield %next : i64
  }
  vector.print %last : i64
  return
}
