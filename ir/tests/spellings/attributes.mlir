"t.integers"() {a = 0, b = -0x10, c = 255 : i8, d = -128 : i8, e = 255 : ui8, f = -1 : si8, g = 0xFF : i8, h = 7 : index} : () -> ()
"t.bits"() {a = true, b = 1 : i1, c = -1 : i1, d = 1 : ui1, e = -1 : si1, f = 0 : i0, g = 0 : si0, h = 007} : () -> ()
"t.edges"() {a = 9223372036854775807, b = -9223372036854775808, c = 18446744073709551615, d = 18446744073709551615 : ui64, e = -1 : index} : () -> ()
"t.wide"() {a = 340282366920938463463374607431768211455 : ui128, b = -170141183460469231731687303715884105728 : i128, c = 0x1ffffffffffffffffffffffffffffffffff : i200} : () -> ()

// -----

"t.floats"() {a = 1., b = -0.0, c = 1.5e10, d = 2.5E-3 : f32, e = 0.1 : f16, f = 0.1 : bf16, g = 0.1 : tf32, h = 1.e+2 : f32} : () -> ()
"t.long"() {a = 0.1 : f80, b = 0.1 : f128, c = 3.141592653589793, d = 1.17549435E-38 : f32, e = 4.9406564584124654E-324, f = 16777217.0 : f32} : () -> ()
"t.too_big"() {a = 1.0e50 : f32, b = 70000.0 : f16, c = 1.0e-60 : f32, d = 1.0e400, e = -1.0e308} : () -> ()
"t.patterns"() {a = 0x7FC00001 : f32, b = 0xFF800000 : f32, c = 0x7C00 : f16, d = 0x7FF0000000000001 : f64, e = 0x1 : f32, f = 0x7F81 : bf16} : () -> ()
"t.wide_patterns"() {a = 0x7FFFC000000000000000 : f80, b = 0x3FFF0000000000000000000000000001 : f128, c = 0x3FFF8000000000000001 : f80} : () -> ()
"t.tiny"() {a = 1.5 : f4E2M1FN, b = 0.875 : f6E2M3FN, c = 28.0 : f6E3M2FN, d = 0.3 : f8E3M4, e = 240.0 : f8E4M3, f = 448.0 : f8E4M3FN} : () -> ()
"t.tinier"() {a = 0x80 : f8E4M3FNUZ, b = 2.0 : f8E4M3B11FNUZ, c = 0x7C : f8E5M2, d = -2.0 : f8E5M2FNUZ, e = 0.25 : f8E8M0FNU, f = 0xFF : f8E8M0FNU} : () -> ()
"t.in_arrays"() {a = [1.0, 1.0 : f32, 0x7FF8000000000000 : f64, 1, 1 : i32, 1 : ui64, 123456789.125]} : () -> ()

// -----

"t.strings"() {a = "", b = "tab\t line\n quote\" slash\\", c = "\00\ff\7F", d = "naïve → λ", e = "typed" : i32, f = "// no comment", g = "" : !t.s} : () -> ()
"t.names"() {"with space" = 1, "quote\22", _under.score$1 = 2, "1st", dialect.attr, true, i32 = i32, loc, "\C3\A9" = unit} : () -> ()
"t.symbols"() {a = @f, b = @"with space", c = @a::@b::@"c d", d = @_1$.x, e = @"0", f = [@f, {g = @g}], g = @a :: @b} : () -> ()
"t.nesting"() {a = [], b = [[], [[]]], c = {}, d = {x = {y = {}}, unit}, e = [unit, i1, () -> (), none], f = (i1) -> i1} : () -> ()

// -----

"t.arrays"() {a = array<i64>, b = array<i1: true, false>, c = array<i8: -128, 255>, d = array<i16: 0x7fff>, e = array<ui8: 255>, f = array<si32: -1>} : () -> ()
"t.more_arrays"() {a = array<f32: 1., -2.5, 0x7FC00000>, b = array<f64>, c = array<bf16: 0.1>, d = array<i128: -1>, e = array<ui64: 18446744073709551615>, f = array<i24: 5>} : () -> ()
"t.layouts"() {a = strided<[]>, b = strided<[?, 1], offset: ?>, c = strided<[-4], offset: 0x10>} : () -> ()
"t.distinct"() {a = distinct[7]<>, b = distinct[7]<>, c = distinct[3]<"x">, d = [distinct[1]<distinct[2]<42 : i8>>], e = distinct[4]<unit>} : () -> ()

// -----

#number = 42 : i8
#list = [#number, #number]
#foreign = #t.kind<x, "y>", [1, (2)], {k = <3>}>
#type = i32
"t.aliases"() {a = #list, b = #foreign, c = #type, d = #llvm.loop_unroll<count = #number>} : () -> ()
"t.opaque"() {a = #t.plain, b = #t<"old style">, c = #t<bare words>, d = #t.typed<1> : i32, e = #t<"x"> : tensor<2xi8>, f = #t.arrow<a -> b>, g = #t.a.b} : () -> ()
#late = "defined between ops"
"t.late"() {a = #late} : () -> ()

// -----

// Properties of an unknown op may be any attribute.
"t.none"() : () -> ()
"t.empty"() <{}> : () -> ()
"t.dictionary"() <{a = 1, b}> {a = 2} : () -> ()
"t.scalar"() <5 : i8> : () -> ()
"t.array"() <[1, "two"]> ({}) {} : () -> ()
