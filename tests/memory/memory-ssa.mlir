func.func private @unknown()

func.func @branches(%a: memref<i32>, %c: i1, %x: i32) -> i32 {
  memref.store %x, %a[] : memref<i32>
  cf.cond_br %c, ^left, ^right
^left:
  memref.store %x, %a[] : memref<i32>
  %v = memref.load %a[] : memref<i32>
  cf.br ^join
^right:
  call @unknown() : () -> ()
  "other.op"() : () -> ()
  cf.br ^join
^join:
  %w = memref.load %a[] : memref<i32>
  return %w : i32
}

func.func @regions(%a: memref<i32>, %n: index, %c: i1, %x: i32) -> i32 {
  scf.if %c {
    memref.store %x, %a[] : memref<i32>
  }
  affine.for %i = 0 to %n {
    %v = memref.load %a[] : memref<i32>
    memref.store %v, %a[] : memref<i32>
  }
  %w = memref.load %a[] : memref<i32>
  return %w : i32
}

// The loop ends in its first region, so the code after it sees that region's store and no phi.
func.func @while(%a: memref<i32>, %c: i1, %x: i32) -> i32 {
  scf.while : () -> () {
    memref.store %x, %a[] : memref<i32>
    scf.condition(%c)
  } do {
    memref.store %x, %a[] : memref<i32>
    scf.yield
  }
  %v = memref.load %a[] : memref<i32>
  return %v : i32
}

func.func @unknown_regions(%a: memref<i32>) -> i32 {
  "other.repeat"() ({
    "other.end"() : () -> ()
  }) : () -> ()
  %v = memref.load %a[] : memref<i32>
  return %v : i32
}
