// No load here may go.

func.func private @unknown()
func.func private @keep(memref<i32>)
memref.global "private" @global : memref<i32>

func.func @two_arguments(%a: memref<i32>, %b: memref<i32>, %x: i32, %y: i32) -> i32 {
  memref.store %x, %a[] : memref<i32>
  memref.store %y, %b[] : memref<i32>
  %v = memref.load %a[] : memref<i32>
  return %v : i32
}

func.func @argument_and_global(%a: memref<i32>, %x: i32, %y: i32) -> i32 {
  %global = memref.get_global @global : memref<i32>
  memref.store %x, %global[] : memref<i32>
  memref.store %y, %a[] : memref<i32>
  %v = memref.load %global[] : memref<i32>
  return %v : i32
}

func.func @escaped_before_a_call(%x: i32) -> i32 {
  %own = memref.alloc() : memref<i32>
  call @keep(%own) : (memref<i32>) -> ()
  memref.store %x, %own[] : memref<i32>
  call @unknown() : () -> ()
  %v = memref.load %own[] : memref<i32>
  return %v : i32
}

func.func @escaped_through_memory(%box: memref<memref<i32>>, %x: i32) -> i32 {
  %own = memref.alloc() : memref<i32>
  memref.store %own, %box[] : memref<memref<i32>>
  memref.store %x, %own[] : memref<i32>
  call @unknown() : () -> ()
  %v = memref.load %own[] : memref<i32>
  return %v : i32
}

func.func @escaped_as_an_integer(%x: i32) -> i32 {
  %own = memref.alloc() : memref<i32>
  %address = memref.extract_aligned_pointer_as_index %own : memref<i32> -> index
  memref.store %x, %own[] : memref<i32>
  "other.poke"(%address) : (index) -> ()
  %v = memref.load %own[] : memref<i32>
  return %v : i32
}

func.func @through_a_select(%c: i1, %x: i32, %y: i32) -> i32 {
  %a = memref.alloca() : memref<i32>
  %b = memref.alloca() : memref<i32>
  %either = arith.select %c, %a, %b : memref<i32>
  memref.store %x, %a[] : memref<i32>
  memref.store %y, %either[] : memref<i32>
  %v = memref.load %a[] : memref<i32>
  return %v : i32
}

func.func @through_a_block_argument(%x: i32, %y: i32) -> i32 {
  %a = memref.alloca() : memref<i32>
  memref.store %x, %a[] : memref<i32>
  cf.br ^next(%a : memref<i32>)
^next(%same: memref<i32>):
  memref.store %y, %same[] : memref<i32>
  %v = memref.load %a[] : memref<i32>
  return %v : i32
}

// Element 0 of the view is element 2 of the buffer.
func.func @through_a_reinterpretation(%a: memref<8xi32>, %x: i32, %y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %view = memref.reinterpret_cast %a to offset: [2], sizes: [4], strides: [1]
      : memref<8xi32> to memref<4xi32, strided<[1], offset: 2>>
  memref.store %x, %a[%c2] : memref<8xi32>
  memref.store %y, %view[%c0] : memref<4xi32, strided<[1], offset: 2>>
  %v = memref.load %a[%c2] : memref<8xi32>
  return %v : i32
}

func.func @through_another_element_type(%bytes: memref<8xi8>, %x: i32, %y: i8) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %words = memref.view %bytes[%c0][] : memref<8xi8> to memref<2xi32>
  memref.store %x, %words[%c0] : memref<2xi32>
  memref.store %y, %bytes[%c1] : memref<8xi8>
  %v = memref.load %words[%c0] : memref<2xi32>
  return %v : i32
}

func.func @stride_may_be_zero(%a: memref<2xi32, strided<[?]>>, %x: i32, %y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  memref.store %x, %a[%c0] : memref<2xi32, strided<[?]>>
  memref.store %y, %a[%c1] : memref<2xi32, strided<[?]>>
  %v = memref.load %a[%c0] : memref<2xi32, strided<[?]>>
  return %v : i32
}

func.func @copied_over(%from: memref<i32>, %x: i32) -> i32 {
  %own = memref.alloca() : memref<i32>
  memref.store %x, %own[] : memref<i32>
  memref.copy %from, %own : memref<i32> to memref<i32>
  %v = memref.load %own[] : memref<i32>
  return %v : i32
}

func.func @atomic_update(%x: i32) -> i32 {
  %own = memref.alloca() : memref<i32>
  memref.store %x, %own[] : memref<i32>
  %old = memref.atomic_rmw addi %x, %own[] : (i32, memref<i32>) -> i32
  %v = memref.load %own[] : memref<i32>
  return %v : i32
}

func.func @stored_on_one_path(%a: memref<i32>, %c: i1, %x: i32, %y: i32) -> i32 {
  memref.store %x, %a[] : memref<i32>
  scf.if %c {
    memref.store %y, %a[] : memref<i32>
  }
  %v = memref.load %a[] : memref<i32>
  return %v : i32
}

func.func @stored_later_in_the_loop(%a: memref<i32>, %n: index, %x: i32) {
  memref.store %x, %a[] : memref<i32>
  affine.for %i = 0 to %n {
    %v = memref.load %a[] : memref<i32>
    %doubled = arith.addi %v, %v : i32
    memref.store %doubled, %a[] : memref<i32>
  }
  return
}

// The a[i + 1] of one trip is the a[i] of the next.
func.func @place_of_the_trip_before(%a: memref<?xi32>, %n: index) {
  affine.for %i = 0 to %n {
    %v = affine.load %a[%i] : memref<?xi32>
    affine.store %v, %a[%i + 1] : memref<?xi32>
  }
  return
}

func.func @same_address_on_another_trip(%a: memref<?xi32>, %n: index, %x: i32) {
  affine.for %i = 0 to %n {
    %v = affine.load %a[%i] : memref<?xi32>
    vector.print %v : i32
    affine.store %x, %a[%i] : memref<?xi32>
  }
  return
}

func.func @value_out_of_scope(%a: memref<i32>, %x: i32) -> i32 {
  scf.execute_region {
    %inner = arith.addi %x, %x : i32
    memref.store %inner, %a[] : memref<i32>
    scf.yield
  }
  %v = memref.load %a[] : memref<i32>
  return %v : i32
}

func.func @load_out_of_scope(%a: memref<i32>) -> i32 {
  scf.while : () -> () {
    %inner = memref.load %a[] : memref<i32>
    %again = arith.trunci %inner : i32 to i1
    scf.condition(%again)
  } do {
    scf.yield
  }
  %v = memref.load %a[] : memref<i32>
  return %v : i32
}

// Between the barriers, another thread writes this one's element.
func.func @shared_by_a_parallel_loop(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %shared = memref.alloc() : memref<9xi32>
  scf.parallel (%i) = (%c0) to (%c8) step (%c1) {
    %next = arith.addi %i, %c1 : index
    memref.store %x, %shared[%i] : memref<9xi32>
    "other.barrier"() : () -> ()
    memref.store %y, %shared[%next] : memref<9xi32>
    "other.barrier"() : () -> ()
    %v = memref.load %shared[%i] : memref<9xi32>
    vector.print %v : i32
  }
  return
}

// So it does if all threads run the function, and share the buffer by its memory space.
func.func @workgroup_memory(%thread: index, %x: i32, %y: i32) -> i32 {
  %shared = memref.alloc() : memref<9xi32, 3>
  affine.store %x, %shared[symbol(%thread)] : memref<9xi32, 3>
  "other.barrier"() : () -> ()
  affine.store %y, %shared[symbol(%thread) + 1] : memref<9xi32, 3>
  "other.barrier"() : () -> ()
  %v = affine.load %shared[symbol(%thread)] : memref<9xi32, 3>
  return %v : i32
}

// The unknown op may run its region later, as a task.
func.func @captured_by_an_unknown_op(%x: i32, %y: i32) -> i32 {
  %own = memref.alloca() : memref<i32>
  "other.defer"() ({
    memref.store %y, %own[] : memref<i32>
    "other.end"() : () -> ()
  }) : () -> ()
  memref.store %x, %own[] : memref<i32>
  "other.run_deferred"() : () -> ()
  %v = memref.load %own[] : memref<i32>
  return %v : i32
}

// The only block of an unknown op's region may be a graph, whose ops have no order.
func.func @in_a_graph(%a: memref<i32>, %x: i32) {
  "other.circuit"() ({
    memref.store %x, %a[] : memref<i32>
    %v = memref.load %a[] : memref<i32>
    "other.output"(%v) : (i32) -> ()
  }) : () -> ()
  return
}

// The unknown op may write the buffer before it runs its region.
func.func @into_an_unknown_region(%a: memref<i32>, %x: i32) {
  memref.store %x, %a[] : memref<i32>
  "other.kernel"() ({
    cf.br ^body
  ^body:
    %v = memref.load %a[] : memref<i32>
    "other.output"(%v) : (i32) -> ()
  }) : () -> ()
  return
}

func.func @another_type(%p: !llvm.ptr, %x: i32) -> f32 {
  "llvm.store"(%x, %p) : (i32, !llvm.ptr) -> ()
  %v = "llvm.load"(%p) : (!llvm.ptr) -> f32
  return %v : f32
}

func.func @partly_overwritten(%p: !llvm.ptr, %x: i32, %byte: i8) -> i32 {
  "llvm.store"(%x, %p) : (i32, !llvm.ptr) -> ()
  %last = "llvm.getelementptr"(%p) <{elem_type = i8, rawConstantIndices = array<i32: 3>}> : (!llvm.ptr) -> !llvm.ptr
  "llvm.store"(%byte, %last) : (i8, !llvm.ptr) -> ()
  %v = "llvm.load"(%p) : (!llvm.ptr) -> i32
  return %v : i32
}

func.func @volatile(%p: !llvm.ptr, %x: i32) -> i32 {
  "llvm.store"(%x, %p) : (i32, !llvm.ptr) -> ()
  %kept = "llvm.load"(%p) <{volatile_}> : (!llvm.ptr) -> i32
  "llvm.store"(%x, %p) <{volatile_}> : (i32, !llvm.ptr) -> ()
  %v = "llvm.load"(%p) : (!llvm.ptr) -> i32
  return %v : i32
}

func.func @acquire_in_between(%p: !llvm.ptr, %flag: !llvm.ptr) -> i32 {
  %before = "llvm.load"(%p) : (!llvm.ptr) -> i32
  %ready = "llvm.load"(%flag) <{alignment = 4 : i64, ordering = 4 : i64}> : (!llvm.ptr) -> i32
  %v = "llvm.load"(%p) : (!llvm.ptr) -> i32
  return %v : i32
}

func.func @new_lifetime(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %own = "llvm.alloca"(%one) <{elem_type = i32}> : (i32) -> !llvm.ptr
  "llvm.intr.lifetime.start"(%own) : (!llvm.ptr) -> ()
  "llvm.store"(%x, %own) : (i32, !llvm.ptr) -> ()
  "llvm.intr.lifetime.end"(%own) : (!llvm.ptr) -> ()
  "llvm.intr.lifetime.start"(%own) : (!llvm.ptr) -> ()
  %v = "llvm.load"(%own) : (!llvm.ptr) -> i32
  return %v : i32
}

"llvm.func"() <{function_type = !llvm.func<void ()>, passthrough = ["returns_twice"], sym_name = "save"}> ({}) : () -> ()

func.func @back_after_a_long_jump(%x: i32, %y: i32) -> i32 {
  %one = arith.constant 1 : i32
  %own = "llvm.alloca"(%one) <{elem_type = i32}> : (i32) -> !llvm.ptr
  "llvm.store"(%x, %own) : (i32, !llvm.ptr) -> ()
  "llvm.call"() <{callee = @save, op_bundle_sizes = array<i32>, operandSegmentSizes = array<i32: 0, 0>}> : () -> ()
  %v = "llvm.load"(%own) : (!llvm.ptr) -> i32
  "llvm.store"(%y, %own) : (i32, !llvm.ptr) -> ()
  call @unknown() : () -> ()
  return %v : i32
}
