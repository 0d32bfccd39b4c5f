// Integers, floats and the other scalars.
func.func private @integers(i0, i1, si1, ui1, i7, si64, ui128, i16777215, index)
func.func private @floats(f16, bf16, tf32, f32, f64, f80, f128)
func.func private @small(f4E2M1FN, f6E2M3FN, f6E3M2FN, f8E3M4, f8E4M3, f8E4M3FN, f8E4M3FNUZ)
func.func private @smaller(f8E4M3B11FNUZ, f8E5M2, f8E5M2FNUZ, f8E8M0FNU)
func.func private @others(none, complex<i1>, complex<f80>, tuple<>, tuple<tuple<i1, none>, () -> ()>)
func.func private @functions(() -> i1, (i1) -> (i1), (() -> ()) -> (() -> i1), () -> (i1, i1)) -> (() -> ())

// -----

// Shapes: `0x4` is two sizes here, and spaces may stand anywhere.
func.func private @vectors(vector<f32>, vector<1xindex>, vector<[4]xi1>, vector<2x[4]x[8]xbf16>, vector<2 x [ 4 ] x f16>)
func.func private @tensors(tensor<i1>, tensor<*xf32>, tensor<0xf32>, tensor<0x4xf16>, tensor<0x0x0xbf16>, tensor<?x0x?xi8>)
func.func private @spaced(tensor< 2 x ? x f32 >, tensor<2x 3 xf32>, tensor<* x i1>, tensor<9223372036854775807xi1>)
func.func private @nested(tensor<2xvector<2xf32>>, tensor<2xcomplex<f64>>, tensor<2x!t.s>, tensor<1xindex>, tensor<0xf8E5M2>)
func.func private @encoded(tensor<2xf32, "sparse">, tensor<f32, {a = 1}>, tensor<?xi1, 3 : i8>, tensor<1xi1, #t.e<[1]>>, tensor<1xi1, i32>)

// -----

#identity = affine_map<(i, j) -> (i, j)>
#tiled = affine_map<(i)[n] -> (i floordiv n, i mod n)>
func.func private @plain(memref<f32>, memref<*xi1>, memref<0x?xindex>, memref<1xmemref<?xi8>>, memref<2xmemref<*xi8>>)
func.func private @elements(memref<2xvector<4xf32>>, memref<2xcomplex<f32>>)
func.func private @layouts(memref<2x2xf32, #identity>, memref<8xf32, #tiled>, memref<f32, affine_map<() -> ()>>, memref<f32, affine_map<()[s] -> (s)>>)
func.func private @symbol_beside_identity(memref<2xf32, affine_map<(i)[s] -> (i)>>)
func.func private @strides(memref<f32, strided<[]>>, memref<f32, strided<[], offset: ?>>, memref<2x?xf32, strided<[?, -1], offset: -7>>, memref<2xi1, strided<[0], offset: 0>>)
func.func private @spaces(memref<2xf32, 0>, memref<2xf32, 0 : i8>, memref<2xf32, 3>, memref<2xf32, 3 : i32>, memref<*xf32, 1>, memref<*xf32, "far">)
func.func private @more_spaces(memref<2xf32, {kind = 1}>, memref<2xf32, #gpu.address_space<workgroup>>, memref<2x2xf32, #identity, 1>, memref<8xf32, #tiled, "near">, memref<f32, true>)

// -----

// Types of other dialects, and aliases.
!word = i32
!pair = tuple<!word, !word>
!hidden = !t.box<"}>", (a) -> [b], {c = <d>}>
!dollar$sign-1 = f16
func.func private @opaque(!t.a, !t.a.b_c, !t<"quoted > text">, !t<a<b>>, !t.f<(i1) -> i1>, !t<"">, !t<1 + 2>, !t.e<"\22">)
func.func private @aliased(!pair, !hidden, vector<2x!word>, !dollar$sign-1, !llvm.array<2 x !word>)

// -----

// To MLIR, which simplifies maps, these are one type.
func.func @respelled(%a: memref<8xf32, affine_map<(i)[s] -> (s + 2 * i)>>) {
  "t.use"(%a) : (memref<8xf32, affine_map<(i)[s] -> (i * 2 + s + 0)>>) -> ()
  return
}
// -----
// The one float type that a dialect defines.
func.func @double_double(%z: complex<!llvm.ppc_fp128>) -> (f64, vector<2x!llvm.ppc_fp128>) {
  %half = arith.constant 0.5 : !llvm.ppc_fp128
  %one = arith.addf %half, %half : !llvm.ppc_fp128
  %short = arith.truncf %one : !llvm.ppc_fp128 to f64
  %both = arith.constant dense<[1.0, 2.5]> : vector<2x!llvm.ppc_fp128>
  return %short, %both : f64, vector<2x!llvm.ppc_fp128>
}
