// Each function returns what its loads gave, so the output shows which value each one took.

func.func private @unknown()
memref.global "private" @first : memref<i32>
memref.global "private" @second : memref<i32>

func.func @store_then_load(%a: memref<?xi32>, %i: index, %x: i32) -> i32 {
  memref.store %x, %a[%i] : memref<?xi32>
  %v = memref.load %a[%i] : memref<?xi32>
  return %v : i32
}

func.func @repeated_load_into_a_region(%a: memref<i32>, %c: i1, %x: i32) -> i32 {
  %first = memref.load %a[] : memref<i32>
  %r = scf.if %c -> i32 {
    %again = memref.load %a[] : memref<i32>
    scf.yield %again : i32
  } else {
    scf.yield %x : i32
  }
  return %r : i32
}

func.func @private_buffer_past_a_call(%given: memref<i32>, %x: i32, %y: i32) -> i32 {
  %own = memref.alloca() : memref<i32>
  memref.store %x, %own[] : memref<i32>
  memref.store %y, %given[] : memref<i32>
  call @unknown() : () -> ()
  %v = memref.load %own[] : memref<i32>
  return %v : i32
}

func.func @distinct_globals(%x: i32, %y: i32) -> i32 {
  %first = memref.get_global @first : memref<i32>
  %second = memref.get_global @second : memref<i32>
  %first_again = memref.get_global @first : memref<i32>
  memref.store %x, %first[] : memref<i32>
  memref.store %y, %second[] : memref<i32>
  %v = memref.load %first_again[] : memref<i32>
  return %v : i32
}

func.func @neighbouring_index(%a: memref<?xi32>, %i: index, %x: i32, %y: i32) -> (i32, i32) {
  %one = arith.constant 1 : index
  %next = arith.addi %i, %one : index
  memref.store %x, %a[%i] : memref<?xi32>
  memref.store %y, %a[%next] : memref<?xi32>
  %v = affine.load %a[symbol(%i)] : memref<?xi32>
  %w = affine.load %a[symbol(%i) + 1] : memref<?xi32>
  return %v, %w : i32, i32
}

func.func @through_views(%a: memref<8xi32>, %x: i32, %y: i32) -> (i32, i32) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %odd = memref.subview %a[1] [4] [2] : memref<8xi32> to memref<4xi32, strided<[2], offset: 1>>
  %cast = memref.cast %a : memref<8xi32> to memref<?xi32>
  memref.store %x, %odd[%c1] : memref<4xi32, strided<[2], offset: 1>>
  memref.store %y, %cast[%c1] : memref<?xi32>
  %v = memref.load %a[%c3] : memref<8xi32>
  %w = memref.load %a[%c1] : memref<8xi32>
  return %v, %w : i32, i32
}

// The loop writes elements 4 to 7 only.
func.func @past_a_loop_by_ranges(%a: memref<8xi32>, %x: i32, %y: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  memref.store %x, %a[%c1] : memref<8xi32>
  scf.for %i = %c4 to %c8 step %c1 {
    %inside = memref.load %a[%c1] : memref<8xi32>
    %sum = arith.addi %inside, %y : i32
    memref.store %sum, %a[%i] : memref<8xi32>
  }
  %v = memref.load %a[%c1] : memref<8xi32>
  return %v : i32
}

func.func @within_one_trip(%a: memref<?xi32>, %n: index, %x: i32) {
  affine.for %i = 0 to %n {
    affine.store %x, %a[2 * %i] : memref<?xi32>
    %v = affine.load %a[2 * %i] : memref<?xi32>
    affine.store %v, %a[2 * %i + 1] : memref<?xi32>
  }
  return
}

// The first forwarded load shows the second one's address.
func.func @index_in_memory(%a: memref<?xi32>, %i: index, %x: i32) -> i32 {
  %slot = memref.alloca() : memref<index>
  memref.store %i, %slot[] : memref<index>
  memref.store %x, %a[%i] : memref<?xi32>
  %j = memref.load %slot[] : memref<index>
  %v = memref.load %a[%j] : memref<?xi32>
  return %v : i32
}

// The store is in a region, but its value is in scope after it.
func.func @out_of_a_region(%a: memref<i32>, %x: i32) -> i32 {
  scf.execute_region {
    memref.store %x, %a[] : memref<i32>
    scf.yield
  }
  %v = memref.load %a[] : memref<i32>
  return %v : i32
}

func.func @struct_fields(%p: !llvm.ptr, %x: i32, %y: i32) -> i32 {
  %field = "llvm.getelementptr"(%p) <{elem_type = !llvm.struct<(i8, i32)>, rawConstantIndices = array<i32: 0, 1>}> : (!llvm.ptr) -> !llvm.ptr
  "llvm.store"(%x, %field) : (i32, !llvm.ptr) -> ()
  "llvm.store"(%y, %p) : (i32, !llvm.ptr) -> ()
  %bytes = "llvm.getelementptr"(%p) <{elem_type = i8, rawConstantIndices = array<i32: 4>}> : (!llvm.ptr) -> !llvm.ptr
  %v = "llvm.load"(%bytes) : (!llvm.ptr) -> i32
  return %v : i32
}

func.func @pointer_chase(%p: !llvm.ptr) -> i32 {
  %next = "llvm.load"(%p) : (!llvm.ptr) -> !llvm.ptr
  %first = "llvm.load"(%next) : (!llvm.ptr) -> i32
  %again = "llvm.load"(%p) : (!llvm.ptr) -> !llvm.ptr
  %v = "llvm.load"(%again) : (!llvm.ptr) -> i32
  return %v : i32
}

func.func @past_memset_of_other_bytes(%p: !llvm.ptr, %x: i32, %byte: i8) -> i32 {
  %four = arith.constant 4 : i64
  %second = "llvm.getelementptr"(%p) <{elem_type = i32, rawConstantIndices = array<i32: 1>}> : (!llvm.ptr) -> !llvm.ptr
  "llvm.store"(%x, %second) : (i32, !llvm.ptr) -> ()
  "llvm.intr.memset"(%p, %byte, %four) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  %v = "llvm.load"(%second) : (!llvm.ptr) -> i32
  return %v : i32
}
