memref.global @external : memref<2xf32>
memref.global "private" @unset : memref<f32, 3> = uninitialized {alignment = 64, t.a}
memref.global "public" constant @table : memref<2x1xi8> = dense<[[1], [2]]>
memref.global constant @"sparse one" : memref<4xf32> = sparse<[[1]], [2.0]>
memref.global "nested" @blob : memref<4xi8> = dense_resource<bytes>

func.func @allocations(%n: index, %f: f32) {
  %0 = memref.alloc() : memref<f32>
  %1 = memref.alloc(%n, %n) {alignment = 16 : i64} : memref<?x2x?xf32, 1>
  %2 = memref.alloc(%n)[%n, %n] : memref<?xf32, strided<[?], offset: ?>>
  %3 = memref.alloca()[%n] {t.a} : memref<2xf32, affine_map<(i)[s] -> (i + s)>>
  %4 = memref.alloca()[] : memref<2xf32>
  %5 = memref.realloc %4 : memref<2xf32> to memref<8xf32>
  %6 = memref.realloc %5(%n) {alignment = 8} : memref<8xf32> to memref<?xf32>
  memref.dealloc %6 {t.a} : memref<?xf32>
  %7 = memref.get_global @table : memref<2x1xi8> {t.a}
  memref.alloca_scope {}
  memref.alloca_scope { memref.alloca_scope.return {t.a} } {t.a}
  %8 = memref.alloca_scope -> f32 { memref.alloca_scope.return %f : f32 }
  %9:2 = memref.alloca_scope -> (f32, index) { memref.alloca_scope.return %f, %n : f32, index }
  return
}

func.func @accesses(%m: memref<4x?xf32>, %s: memref<i32>, %u: memref<*xf32>, %n: index) {
  %0 = memref.load %s[] : memref<i32>
  %1 = memref.load %m[%n, %n] {alignment = 4, nontemporal = true} : memref<4x?xf32>
  memref.store %1, %m[%n, %n] {nontemporal = false} : memref<4x?xf32>
  memref.copy %m, %u {t.a} : memref<4x?xf32> to memref<*xf32>
  %2 = memref.atomic_rmw xori %0, %s[] : (i32, memref<i32>) -> i32
  %3 = memref.atomic_rmw "minnumf" %1, %m[%n, %n] {t.a} : (f32, memref<4x?xf32>) -> f32
  %4 = memref.generic_atomic_rmw %s[] : memref<i32> {
  ^update(%old: i32):
    memref.atomic_yield %old {t.a} : i32
  } {t.a}
  memref.prefetch %m[%n, %n], write, locality<1>, data : memref<4x?xf32>
  memref.prefetch %s[], read, locality<3>, instr : memref<i32>
  memref.dma_start %m[%n, %n], %m[%n, %n], %n, %s[], : memref<4x?xf32>, memref<4x?xf32>, memref<i32>
  memref.dma_start %s[], %s[], %n, %m[%n, %n], %n, %n : memref<i32>, memref<i32>, memref<4x?xf32>
  memref.dma_wait %m[%n, %n], %n {t.a} : memref<4x?xf32>
  return
}

// Custom syntax has no place for these attributes.
func.func @only_generic(%s: memref<i32>, %n: index) {
  "memref.prefetch"(%s) <{isDataCache = true, isWrite = true, localityHint = 0 : i32}> {t.a} : (memref<i32>) -> ()
  "memref.dma_start"(%s, %s, %n, %s) {t.a} : (memref<i32>, memref<i32>, index, memref<i32>) -> ()
  return
}

func.func @layouts(%m: memref<4x?xf32>, %s: memref<i32>, %u: memref<*xf32>, %n: index) {
  %0 = memref.dim %m, %n : memref<4x?xf32>
  %1 = memref.dim {t.a} %u, %n : memref<*xf32>
  %2 = memref.rank %u {t.a} : memref<*xf32>
  %3 = memref.extract_aligned_pointer_as_index %u : memref<*xf32> -> index {t.a}
  %4:2 = memref.extract_strided_metadata %s : memref<i32> -> memref<i32>, index {t.a}
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m : memref<4x?xf32> -> memref<f32>, index, index, index, index, index
  return
}

func.func @views(%m: memref<4x?xf32>, %s: memref<f32>, %bytes: memref<?xi8>, %shape: memref<1xi32>, %n: index) {
  %0 = memref.cast %m {t.a} : memref<4x?xf32> to memref<*xf32>
  %1 = memref.memory_space_cast %0 : memref<*xf32> to memref<*xf32, 1>
  %2 = memref.assume_alignment %m, 16 {t.a} : memref<4x?xf32>
  %3:2 = memref.distinct_objects %m, %s {t.a} : memref<4x?xf32>, memref<f32>
  %4 = memref.subview %s[] [] [] : memref<f32> to memref<f32>
  %5 = memref.subview %m[%n, 0][2, %n][1, %n] {t.a} : memref<4x?xf32> to memref<2x?xf32, strided<[?, ?], offset: ?>>
  %6 = memref.subview %m[3, 2] [1, 2] [1, -1] : memref<4x?xf32> to memref<2xf32, strided<[-1], offset: ?>>
  %7 = memref.reinterpret_cast %0 to offset: [0], sizes: [], strides: [] : memref<*xf32> to memref<f32>
  %8 = memref.reinterpret_cast %m to offset : [%n], sizes : [2, %n], strides : [%n, 1] {t.a} : memref<4x?xf32> to memref<2x?xf32, strided<[?, 1], offset: ?>>
  %9 = memref.reshape %0(%shape) {t.a} : (memref<*xf32>, memref<1xi32>) -> memref<?xf32>
  %10 = memref.expand_shape %m [[0, 1], [2]] output_shape [2, 2, %n] {t.a} : memref<4x?xf32> into memref<2x2x?xf32>
  %11 = memref.expand_shape %s [] output_shape [1, 1] : memref<f32> into memref<1x1xf32>
  %12 = memref.collapse_shape %10 [[0], [1, 2]] {t.a} : memref<2x2x?xf32> into memref<2x?xf32>
  %13 = memref.collapse_shape %11 [] : memref<1x1xf32> into memref<f32>
  %14 = memref.transpose %m (i, j) -> (j, i) {t.a} : memref<4x?xf32> to memref<?x4xf32, strided<[1, ?]>>
  %15 = memref.view %bytes[%n][] : memref<?xi8> to memref<2xf32>
  %16 = memref.view %bytes[%n][%n, %n] {t.a} : memref<?xi8> to memref<?x?xi16>
  return
}

// An alias cannot stand after a value.
#groups = [[0, 1]]
func.func @aliased_groups(%m: memref<2x2xi8>) attributes {t.a = #groups} {
  %0 = memref.collapse_shape %m [[0, 1]] : memref<2x2xi8> into memref<4xi8>
  return
}
