// Nothing here may move.

func.func private @may_exit()

func.func @one_arm_only(%a: memref<i32>, %c: i1, %x: i32) {
  scf.if %c {
    memref.store %x, %a[] : memref<i32>
  }
  return
}

func.func @two_arms_of_three(%k: i32, %x: i32) -> i32 {
  cf.switch %k : i32, [default: ^two, 0: ^zero, 1: ^one]
^zero:
  return %x : i32
^one:
  %first = arith.divui %x, %k : i32
  return %first : i32
^two:
  %second = arith.divui %x, %k : i32
  return %second : i32
}

func.func @arm_with_another_way_in(%a: memref<i32>, %c: i1, %x: i32) {
  cf.cond_br %c, ^first, ^second
^first:
  memref.store %x, %a[] : memref<i32>
  call @may_exit() : () -> ()
  cf.br ^second
^second:
  memref.store %x, %a[] : memref<i32>
  return
}

func.func @load_after_a_clobber(%a: memref<i32>, %b: memref<i32>, %c: i1, %x: i32) {
  scf.if %c {
    memref.store %x, %b[] : memref<i32>
    %v = memref.load %a[] : memref<i32>
    vector.print %v : i32
  } else {
    %w = memref.load %a[] : memref<i32>
    vector.print %w : i32
  }
  return
}

func.func @store_after_a_read(%a: memref<i32>, %b: memref<i32>, %c: i1, %x: i32) {
  scf.if %c {
    %v = memref.load %b[] : memref<i32>
    memref.store %x, %a[] : memref<i32>
    vector.print %v : i32
  } else {
    memref.store %x, %a[] : memref<i32>
  }
  return
}

func.func @stores_in_another_order(%a: memref<i32>, %b: memref<i32>, %c: i1, %x: i32, %y: i32) {
  scf.if %c {
    memref.store %x, %a[] : memref<i32>
    memref.store %y, %b[] : memref<i32>
  } else {
    memref.store %y, %b[] : memref<i32>
    memref.store %x, %a[] : memref<i32>
  }
  return
}

func.func @store_after_a_read_in_a_loop(%a: memref<?xi32>, %n: index, %c: i1, %x: i32) {
  scf.if %c {
    affine.for %i = 0 to %n {
      %v = affine.load %a[%i] : memref<?xi32>
      vector.print %v : i32
    }
    affine.store %x, %a[3] : memref<?xi32>
  } else {
    affine.store %x, %a[3] : memref<?xi32>
  }
  return
}

func.func @different_values(%a: memref<i32>, %c: i1, %x: i32, %y: i32) {
  scf.if %c {
    memref.store %x, %a[] : memref<i32>
  } else {
    memref.store %y, %a[] : memref<i32>
  }
  return
}

func.func @operands_do_not_commute(%c: i1, %x: i32, %y: i32) -> i32 {
  %r = scf.if %c -> i32 {
    %v = arith.subi %x, %y : i32
    scf.yield %v : i32
  } else {
    %w = arith.subi %y, %x : i32
    scf.yield %w : i32
  }
  return %r : i32
}

func.func @different_attributes(%c: i1, %x: i32) -> i32 {
  %r = scf.if %c -> i32 {
    %v = arith.muli %x, %x {other.unit = 1} : i32
    scf.yield %v : i32
  } else {
    %w = arith.muli %x, %x {other.unit = 2} : i32
    scf.yield %w : i32
  }
  return %r : i32
}

// The first sum may be poison where the second is not.
func.func @operands_with_different_flags(%c: i1, %x: i32) -> i32 {
  %promising = arith.addi %x, %x overflow<nsw> : i32
  %r = scf.if %c -> i32 {
    %v = arith.muli %promising, %x : i32
    scf.yield %v : i32
  } else {
    %plain = arith.addi %x, %x : i32
    %w = arith.muli %plain, %x : i32
    scf.yield %w : i32
  }
  return %r : i32
}

func.func @after_a_call(%c: i1, %x: i32, %y: i32) -> i32 {
  %r = scf.if %c -> i32 {
    func.call @may_exit() : () -> ()
    %v = arith.divsi %x, %y : i32
    scf.yield %v : i32
  } else {
    %w = arith.divsi %x, %y : i32
    scf.yield %w : i32
  }
  return %r : i32
}

func.func @after_an_assertion(%a: memref<i32>, %c: i1, %valid: i1, %x: i32) {
  scf.if %c {
    cf.assert %valid, "the buffer is gone"
    memref.store %x, %a[] : memref<i32>
  } else {
    memref.store %x, %a[] : memref<i32>
  }
  return
}

func.func @after_a_loop_that_may_not_end(%c: i1, %again: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^waiting, ^direct
^waiting:
  cf.br ^loop
^loop:
  cf.cond_br %again, ^loop, ^done
^done:
  %v = arith.divsi %x, %y : i32
  return %v : i32
^direct:
  %w = arith.divsi %x, %y : i32
  return %w : i32
}

func.func @after_an_early_return(%c: i1, %zero: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^checking, ^direct
^checking:
  cf.cond_br %zero, ^early, ^checked
^early:
  return %x : i32
^checked:
  %v = arith.divsi %x, %y : i32
  return %v : i32
^direct:
  %w = arith.divsi %x, %y : i32
  return %w : i32
}

func.func @in_a_loop_that_may_not_run(%a: memref<i32>, %n: index, %c: i1, %x: i32) {
  scf.if %c {
    affine.for %i = 0 to %n {
      memref.store %x, %a[] : memref<i32>
    }
  } else {
    memref.store %x, %a[] : memref<i32>
  }
  return
}

func.func @allocations(%c: i1) -> memref<i32> {
  %r = scf.if %c -> memref<i32> {
    %first = memref.alloc() : memref<i32>
    scf.yield %first : memref<i32>
  } else {
    %second = memref.alloc() : memref<i32>
    scf.yield %second : memref<i32>
  }
  return %r : memref<i32>
}

// An unknown op may run both regions, or neither.
func.func @unknown_branch(%a: memref<i32>, %x: i32) {
  "other.choose"() ({
    memref.store %x, %a[] : memref<i32>
    "other.end"() : () -> ()
  }, {
    memref.store %x, %a[] : memref<i32>
    "other.end"() : () -> ()
  }) : () -> ()
  return
}

func.func @volatile(%p: !llvm.ptr, %x: i32, %c: i1) {
  cf.cond_br %c, ^left, ^right
^left:
  "llvm.store"(%x, %p) <{volatile_}> : (i32, !llvm.ptr) -> ()
  cf.br ^join
^right:
  "llvm.store"(%x, %p) <{volatile_}> : (i32, !llvm.ptr) -> ()
  cf.br ^join
^join:
  return
}

func.func @after_a_fence(%p: !llvm.ptr, %x: i32, %c: i1) {
  cf.cond_br %c, ^left, ^right
^left:
  "llvm.fence"() <{ordering = 4 : i64}> : () -> ()
  %v = "llvm.load"(%p) : (!llvm.ptr) -> i32
  cf.br ^join
^right:
  %w = "llvm.load"(%p) : (!llvm.ptr) -> i32
  cf.br ^join
^join:
  return
}

func.func @before_the_lifetime(%x: i32, %c: i1) {
  %one = arith.constant 1 : i32
  %own = "llvm.alloca"(%one) <{elem_type = i32}> : (i32) -> !llvm.ptr
  cf.cond_br %c, ^left, ^right
^left:
  "llvm.intr.lifetime.start"(%own) : (!llvm.ptr) -> ()
  "llvm.store"(%x, %own) : (i32, !llvm.ptr) -> ()
  cf.br ^join
^right:
  "llvm.intr.lifetime.start"(%own) : (!llvm.ptr) -> ()
  "llvm.store"(%x, %own) : (i32, !llvm.ptr) -> ()
  cf.br ^join
^join:
  return
}

// If %x is poison, each freeze picks a value of its own.
func.func @two_freezes(%x: i32, %c: i1) {
  %above = "llvm.freeze"(%x) : (i32) -> i32
  cf.cond_br %c, ^left, ^right
^left:
  %v = arith.muli %above, %above : i32
  cf.br ^join
^right:
  %other = "llvm.freeze"(%x) : (i32) -> i32
  %w = arith.muli %other, %other : i32
  cf.br ^join
^join:
  return
}
