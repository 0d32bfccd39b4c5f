func.func @branches(%c: i1, %x: i32) {
  cf.assert %c, "with \22quotes\22" {t.a}
  cf.br ^a {t.a}
^a:
  cf.cond_br %c, ^b(%x, %c : i32, i1), ^a
^b(%0: i32, %1: i1):
  cf.cond_br %c weights([30, 70]), ^c(%0 : i32), ^c(%x : i32) {t.a}
^c(%2: i32):
  "cf.cond_br"(%c, %x)[^a, ^c] {operand_segment_sizes = array<i32: 1, 0, 1>} : (i1, i32) -> ()
}

func.func @switches(%x: i32, %bit: i1, %wide: i128, %byte: i8) {
  cf.switch %x : i32, [default: ^a]
^a:
  cf.switch %x : i32, [
    default: ^b(%x : i32),
    -1: ^b(%x : i32),
    0x10: ^a,
    7: ^c(%x, %bit : i32, i1)
  ] {t.a}
^b(%0: i32):
  cf.switch %bit : i1, [default: ^a, 0: ^d, 1: ^e]
^c(%1: i32, %2: i1):
  cf.switch %wide : i128, [default: ^a, -5: ^a, 5: ^d]
^d:
  cf.switch %byte : i8, [default: ^a, -128: ^e, 127: ^e]
^e:
  "cf.switch"(%x)[^a, ^d] <{case_operand_segments = array<i32: 0>, case_values = dense<3> : tensor<1xi32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
}
