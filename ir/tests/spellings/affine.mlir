#pair = affine_map<(i)[n] -> (i + 1, n)>
#inside = affine_set<(i)[n] : (i >= 0, n - i >= 1)>

func.func @indices(%n: index, %k: index) {
  %0 = affine.apply affine_map<() -> (7)>()
  %1 = affine.apply affine_map<(i) -> (i)>(%n)[] {t.a}
  %2 = affine.apply affine_map<(i)[s] -> (i ceildiv s)>(%n)[%k]
  %3 = affine.min #pair(%n)[%k]
  %4 = affine.max #pair(%n)[%n] {t.a}
  %5:2 = affine.delinearize_index %n into (4) : index, index
  %6:3 = affine.delinearize_index %n into (%k, 4, %k) {t.a} : index, index, index
  %7 = affine.delinearize_index %n into () : index
  %8 = affine.linearize_index [%n, %k] by (4) : index
  %9 = affine.linearize_index disjoint [%n, %k] by (%k, 4) {t.a} : index
  %10 = affine.linearize_index [] by () : index
  %11 = "affine.linearize_index"(%n) <{disjoint = false, operandSegmentSizes = array<i32: 1, 0>, static_basis = array<i64>}> : (index) -> index
  return
}

func.func @loops(%n: index, %f: f32) {
  affine.for %i = -3 to 10 {}
  affine.for %i = %n to %n step 4 { affine.yield } {t.a}
  affine.for %i = max #pair(%n)[%n] to min #pair(%n)[%n] step 1 { affine.yield {t.a} }
  affine.for %i = max 0 to min %n step 0 {}
  affine.for %i = affine_map<(i) -> (i)>(%n) to affine_map<() -> (4)>() {}
  affine.for %i = affine_map<(i) -> (0)>(%n) to affine_map<()[a, b] -> (a)>()[%n, %n] {}
  affine.for %i = 0 to 1 iter_args() -> () {}
  %0 = affine.for %i = 0 to 8 iter_args(%a = %f) -> f32 { affine.yield %a : f32 }
  %1:2 = affine.for %i = 0 to %n step 2 iter_args(%a = %f, %b = %n) -> (f32, index) {
    affine.yield %a, %i : f32, index
  }
  return
}

func.func @conditions(%n: index) {
  affine.if #inside(%n)[%n] {}
  affine.if affine_set<() : ()>() {} else {} {t.a}
  %0 = affine.if #inside(%n)[%n] -> index { affine.yield %n : index } else { affine.yield %n : index }
  %1:2 = affine.if affine_set<(i) : (i == 0)>(%n) -> (index, index) {
    affine.yield %n, %0 : index, index
  } else {
    affine.yield %0, %n : index, index
  }
  return
}

func.func @parallel(%n: index, %k: index, %f: f32, %w: i32) {
  affine.parallel () = () to () {}
  affine.parallel (%i) = (0) to (%n) step (1) { affine.yield } {t.a}
  affine.parallel (%i, %j) = (%k, symbol(%k)) to (%n + %k, symbol(%n) * 2) step (2, 1 + 2 * 3) {}
  affine.parallel (%i, %j) = (max(%n, %k - 1, 0), max(%k)) to (8, min(symbol(%n), %k + %n)) {}
  %0 = affine.parallel (%i) = (0) to (4) reduce ("maximumf") -> f32 { affine.yield %f : f32 }
  %1:2 = affine.parallel (%i) = (0) to (4) step (2) reduce ("mulf", "ori") -> (f32, i32) {
    affine.yield %f, %w : f32, i32
  }
  "affine.parallel"(%n, %k) <{lowerBoundsGroups = dense<1> : tensor<1xi32>, lowerBoundsMap = affine_map<() -> (0)>, reductions = [], steps = [1], upperBoundsGroups = dense<1> : tensor<1xi32>, upperBoundsMap = affine_map<(a, b) -> (b)>}> ({
  ^body(%i: index):
    affine.yield
  }) : (index, index) -> ()
  return
}

func.func @accesses(%m: memref<8x?xf32>, %s: memref<f32>, %tag: memref<1xi32>, %n: index, %k: index) {
  %0 = affine.load %s[] : memref<f32>
  %1 = affine.load %m[%k * 2 - %n, %n mod 3] {t.a} : memref<8x?xf32>
  %2 = affine.load %m[symbol(%n) + %k, %n] : memref<8x?xf32>
  affine.store %0, %m[-%n + 7, (%n + symbol(%k)) floordiv symbol(%k)] {t.a} : memref<8x?xf32>
  %3 = affine.vector_load %m[0, %n] {t.a} : memref<8x?xf32>, vector<4xf32>
  affine.vector_store %3, %m[%n, %n + 4] : memref<8x?xf32>, vector<4xf32>
  affine.prefetch %m[%n, 0], read, locality<0>, data : memref<8x?xf32>
  affine.prefetch %s[], write, locality<3>, instr {t.a} : memref<f32>
  affine.dma_start %m[%n, %k + 1], %s[], %tag[0], %n, : memref<8x?xf32>, memref<f32>, memref<1xi32>
  affine.dma_start %s[], %m[0, symbol(%n)], %tag[%k], %n, %k, %k : memref<f32>, memref<8x?xf32>, memref<1xi32>
  affine.dma_wait %tag[%k mod 1], %n : memref<1xi32>
  return
}

// Custom syntax would renumber, merge or drop these operands, or lose an attribute.
func.func @only_generic(%m: memref<8x?xf32>, %n: index, %k: index) {
  %r:2 = "t.pair"() : () -> (index, index)
  %0 = "affine.load"(%m, %n, %k) <{map = affine_map<(i, j) -> (j, i)>}> : (memref<8x?xf32>, index, index) -> f32
  %1 = "affine.load"(%m, %n, %n) <{map = affine_map<(i)[j] -> (i, j)>}> : (memref<8x?xf32>, index, index) -> f32
  %2 = "affine.load"(%m, %n) <{map = affine_map<(i) -> (0, 0)>}> : (memref<8x?xf32>, index) -> f32
  %3 = "affine.load"(%m, %r#0, %r#1) <{map = affine_map<(i, j) -> (i, j)>}> : (memref<8x?xf32>, index, index) -> f32
  "affine.dma_wait"(%m, %n) {tag_map = affine_map<() -> (0, 0)>, t.a} : (memref<8x?xf32>, index) -> ()
  return
}
