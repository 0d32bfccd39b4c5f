func.func @load_compute_store(%a: memref<?xi32>, %i: index, %c: i1, %x: i32) {
  scf.if %c {
    %v = memref.load %a[%i] : memref<?xi32>
    %sum = arith.addi %v, %x : i32
    memref.store %sum, %a[%i] : memref<?xi32>
    vector.print %v : i32
  } else {
    %w = memref.load %a[%i] : memref<?xi32>
    %swapped = arith.addi %x, %w : i32
    memref.store %swapped, %a[%i] : memref<?xi32>
    vector.print %swapped : i32
  }
  return
}

func.func @through_two_branches(%k: index, %c: i1, %x: i32, %y: i32) -> i32 {
  %r = scf.index_switch %k -> i32
  case 0 {
    %inner = scf.if %c -> i32 {
      %one = arith.divsi %x, %y : i32
      scf.yield %one : i32
    } else {
      %two = arith.divsi %x, %y : i32
      %twice = arith.addi %two, %two : i32
      scf.yield %twice : i32
    }
    scf.yield %inner : i32
  }
  default {
    %three = arith.divsi %x, %y : i32
    scf.yield %three : i32
  }
  return %r : i32
}

func.func @switch_with_block_arguments(%k: i32, %x: i32) -> i32 {
  cf.switch %k : i32, [default: ^other(%x : i32), 0: ^small, 1: ^small]
^small:
  %square = arith.muli %x, %x : i32
  return %square : i32
^other(%passed: i32):
  %product = arith.muli %passed, %x : i32
  %more = arith.addi %product, %k : i32
  return %more : i32
}

// One arm computes the index anew, and the other has it from above.
func.func @address_from_above(%a: memref<?xi32>, %i: index, %c: i1, %x: i32) {
  %above = arith.muli %i, %i : index
  scf.if %c {
    %again = arith.muli %i, %i : index
    memref.store %x, %a[%again] : memref<?xi32>
  } else {
    memref.store %x, %a[%above] : memref<?xi32>
  }
  return
}

// The loop ends, and writes another buffer.
func.func @past_a_counted_loop(%a: memref<i32>, %n: index, %c: i1, %x: i32) -> i32 {
  %own = memref.alloca(%n) : memref<?xi32>
  %r = scf.if %c -> i32 {
    affine.for %i = 0 to %n {
      affine.store %x, %own[%i] : memref<?xi32>
    }
    %v = affine.load %a[] : memref<i32>
    scf.yield %v : i32
  } else {
    %w = affine.load %a[] : memref<i32>
    scf.yield %w : i32
  }
  return %r : i32
}

// The merged ops promise only what both did.
func.func @flags(%c: i1, %x: i32, %f: f32) -> (i32, i32, f32) {
  %r:3 = scf.if %c -> (i32, i32, f32) {
    %sum = arith.addi %x, %x overflow<nsw, nuw> : i32
    %product = arith.muli %x, %x overflow<nsw> : i32
    %real = arith.mulf %f, %f fastmath<fast> : f32
    scf.yield %sum, %product, %real : i32, i32, f32
  } else {
    %sum = arith.addi %x, %x overflow<nuw> : i32
    %product = arith.muli %x, %x : i32
    %real = arith.mulf %f, %f fastmath<nnan> : f32
    scf.yield %sum, %product, %real : i32, i32, f32
  }
  return %r#0, %r#1, %r#2 : i32, i32, f32
}

// So they do for addresses and alignments.
func.func @hints(%p: !llvm.ptr, %x: i32, %c: i1) {
  cf.cond_br %c, ^left, ^right
^left:
  %a = "llvm.getelementptr"(%p) <{elem_type = i32, noWrapFlags = 3 : i32, rawConstantIndices = array<i32: 1>}> : (!llvm.ptr) -> !llvm.ptr
  "llvm.store"(%x, %a) <{alignment = 8 : i64, nontemporal}> : (i32, !llvm.ptr) -> ()
  cf.br ^join
^right:
  %b = "llvm.getelementptr"(%p) <{elem_type = i32, noWrapFlags = 2 : i32, rawConstantIndices = array<i32: 1>}> : (!llvm.ptr) -> !llvm.ptr
  "llvm.store"(%x, %b) <{alignment = 4 : i64}> : (i32, !llvm.ptr) -> ()
  cf.br ^join
^join:
  return
}
