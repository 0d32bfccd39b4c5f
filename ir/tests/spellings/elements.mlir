"t.splats"() {a = dense<1> : tensor<i8>, b = dense<true> : vector<4xi1>, c = dense<-1.5> : tensor<2x3xf16>, d = dense<7> : tensor<1000000x1000000xindex>, e = dense<0> : vector<[4]xi32>} : () -> ()
"t.lists"() {a = dense<[1]> : tensor<1xi8>, b = dense<[[1, -2], [255, 4]]> : tensor<2x2xi8>, c = dense<[true, false, 1]> : vector<3xi1>, d = dense<[[[3]], [[3]]]> : tensor<2x1x1xui4>} : () -> ()
"t.floats"() {a = dense<[0.0, -0.0]> : tensor<2xf32>, b = dense<[0x7FC00000, 1.0]> : tensor<2xf32>, c = dense<0xFF80> : tensor<2xbf16>, d = dense<[0.1, 2.0]> : tensor<2xf80>, e = dense<[1.0, 2.0]> : tensor<2xtf32>} : () -> ()
"t.empty"() {a = dense<> : tensor<0xi32>, b = dense<[]> : tensor<0xf32>, c = dense<[[], []]> : tensor<2x0xi1>, d = dense<> : tensor<3x0x2xf64>, e = dense<1> : tensor<0xi8>} : () -> ()
"t.odd_types"() {a = dense<[1, 2]> : memref<2xi32>, b = dense<0> : tensor<2xi0>, c = dense<[-1, 1]> : tensor<2xsi100>, d = dense<1> : tensor<2xi8, "encoded">, e = dense<1.0> : vector<f32>} : () -> ()
"t.complex"() {a = dense<(1, -2)> : tensor<complex<i16>>, b = dense<[(1.0, 0.5), (0x7FC00000, 2.0)]> : tensor<2xcomplex<f32>>, c = dense<(true, false)> : tensor<3xcomplex<i1>>, d = dense<[[(1, 2)], [(1, 2)]]> : tensor<2x1xcomplex<ui8>>} : () -> ()
"t.strings"() {a = dense<"one"> : tensor<2x!t.s>, b = dense<[["a", ""], ["\0A", "d"]]> : tensor<2x2x!t.s>, c = dense<"0x00"> : tensor<!t.s>, d = dense<> : tensor<0x!t.s>} : () -> ()

// -----

"t.hex"() {a = dense<"0x01000000FFFFFFFF"> : tensor<2xi32>, b = dense<"0x0000803F"> : tensor<8xf32>, c = dense<"0x05"> : tensor<3xi1>, d = dense<"0xFF"> : tensor<20xi1>} : () -> ()
"t.more_hex"() {a = dense<"0x0100020003000400"> : tensor<2xcomplex<i16>>, b = dense<"0x0102"> : tensor<2xi3>, c = dense<"0x0a00000000000000"> : tensor<1xindex>, d = dense<"0x"> : tensor<0xi8>, e = dense<"0xAB01"> : vector<9xi1>} : () -> ()

// -----

"t.sparse"() {a = sparse<[[0, 1], [1, 0]], [5, 6]> : tensor<2x2xi8>, b = sparse<> : tensor<4xf32>, c = sparse<0, 1.5> : tensor<3x3xf16>, d = sparse<[1, 2], [true, false]> : vector<3xi1>} : () -> ()
"t.more_sparse"() {a = sparse<[[0], [1]], 9> : tensor<2xi32>, b = sparse<[[1, 1]], ["s"]> : tensor<2x2x!t.s>, c = sparse<[[0], [2]], "0x0100000002000000"> : tensor<4xi32>, d = sparse<[[1]], [(1.0, 2.0)]> : tensor<2xcomplex<f32>>} : () -> ()
"t.sparse_edges"() {b = sparse<[[1, 1], [1, 1]], [3, 3]> : tensor<2x2xi32>, c = sparse<> : tensor<0xi1>, d = sparse<> : tensor<i8>} : () -> ()

// -----

"t.resources"() {a = dense_resource<weights> : tensor<2xi32>, b = dense_resource<"with space"> : tensor<1xi8>, c = dense_resource<absent> : vector<3xf32>, d = dense_resource<__elided__> : tensor<9xf16>} : () -> ()

{-#
  dialect_resources: {
    builtin: {
      weights: "0x040000000100000002000000",
      "with space": "0x0100000007" // a comment with #-} in it
    }
  },
  external_resources: {
    tool: { flag: true, note: "#-}", blob: "0x0800000001" }
  }
#-}
