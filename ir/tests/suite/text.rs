//! Reading and printing: the builtin grammar, names, aliases, encodings and errors.

use regionflow_ir::{Dialects, Item, Mapping, Module, Op, OpPoint, PrintOptions, SourceFile};

const NAMED: PrintOptions = PrintOptions { generic: false, locations: false, source_names: true };

const FUNCTION: &str = "\
module {
  func.func @f(%n: index, %c: i1) -> index {
    %pair:2, %last = \"toy.three\"() : () -> (index, index, i1)
    cf.cond_br %c, ^loop(%pair#1 : index), ^done
  ^loop(%i: index):
    scf.if %last {
      %0 = arith.addi %i, %n overflow<nsw> : index
    }
    %0 = index.add %i, %i
    cf.br ^loop(%0 : index)
  ^done:
    return %pair#0 : index
  }
}
";

fn print(module: &Module, options: PrintOptions) -> String {
    let mut out = Vec::new();
    module.print(&mut out, &options).unwrap();
    String::from_utf8(out).unwrap()
}

fn find(module: &Module, name: &str) -> Op {
    module.preorder(module.root()).find(|&op| module.op_name(op) == name).unwrap()
}

/// How an attribute is printed. Reading that again must give the same attribute.
fn respell(attribute: &str) -> String {
    let text = |attribute: &str| {
        let module =
            Module::parse(&format!("\"toy.op\"() {{a = {attribute}}} : () -> ()")).unwrap();
        module.attr_text(module.attr(find(&module, "toy.op"), "a").unwrap())
    };
    let printed = text(attribute);
    assert_eq!(text(&printed), printed);
    printed
}

#[test]
fn types_and_attributes_keep_their_spelling() {
    let spellings = r#"
        si0
        ui16777215
        f8E4M3B11FNUZ
        complex<f32>
        tuple<>
        tuple<i1, tuple<none>>
        (i32, index) -> ((i1) -> i1)
        vector<f32>
        vector<2x[4]xindex>
        tensor<*xbf16>
        tensor<0x?x!toy.cell<3>, #toy.sparse<{a = "}>"}>>
        memref<*xf32, 1>
        memref<?x4xi8, strided<[?, 1], offset: ?>, #gpu.address_space<workgroup>>
        memref<4xi8, affine_map<(d0)[s0] -> (d0 * 2 + s0)>>
        true
        -128 : i8
        255 : ui8
        -170141183460469231731687303715884105728 : i128
        1.000000e-01 : f32
        3.141592653589793e+00 : f64
        -0.000000e+00 : f16
        0x7FC00001 : f32
        0xFFF0000000000000 : f64
        2.500000e-01 : f6E2M3FN
        "\00\22\\\FF" : i32
        [1, 2 : i32, [unit], {"a b" = @x::@"y z", c}]
        array<i1: true, false>
        array<i64>
        array<f32: 1.500000e+00>
        array<ui64: 18446744073709551615>
        dense<> : tensor<0x3xi8>
        dense<[[1, 2], [3, -4]]> : tensor<2x2xi8>
        dense<[(1, 2), (3, 4)]> : tensor<2xcomplex<i8>>
        dense<["a", "b"]> : tensor<2x!toy.string>
        dense<"0x0102"> : vector<2xi8>
        dense_resource<blob> : tensor<3xf32>
        sparse<[[0, 1]], [5]> : tensor<2x2xi32>
        sparse<> : tensor<2xi32>
        affine_map<(d0, d1)[s0] -> (-d0 + (d1 - s0 * 2) mod 3 - 1, d0 - (d1 + 1), -(d0 ceildiv 4))>
        affine_set<(d0)[s0] : (d0 - s0 >= 0, d0 floordiv 2 == 0)>
        distinct[7]<>
        array<ui1: true, false>
        distinct[0]<42 : i32>
        loc(callsite("f"("a.c":1:2 to :9) at fused<"why">["b.c":3, "b.c":3:4 to 5:6, unknown]))
        #toy<"any text">"#;
    for spelling in spellings.trim().lines().map(str::trim) {
        assert_eq!(respell(spelling), spelling);
    }
}

#[test]
fn other_spellings_are_normalised() {
    for (written, printed) in [
        ("255 : i8", "-1 : i8"),
        ("0x10", "16 : i64"),
        ("1.", "1.000000e+00 : f64"),
        ("1 : i1", "true"),
        ("\"\\n\\t\\\"é\"", "\"\\0A\\09\\22\\C3\\A9\""),
        ("{b, a = unit}", "{a, b}"),
        ("dense<[7, 7]> : tensor<2xi8>", "dense<7> : tensor<2xi8>"),
        ("memref<2xi8, affine_map<(i) -> (i)>, 0>", "memref<2xi8>"),
        ("tensor<0x4 x ? xi8>", "tensor<0x4x?xi8>"),
        ("affine_set<(i) : (i <= 9)>", "affine_set<(d0) : (9 - d0 >= 0)>"),
        ("!toy<cell<3>>", "!toy.cell<3>"),
        ("!toy<cell<row<3>>>", "!toy.cell<row<3>>"),
        ("!toy<cell<3> by<4>>", "!toy<cell<3> by<4>>"),
    ] {
        assert_eq!(respell(written), printed);
    }
}

#[test]
fn source_names_survive() {
    assert_eq!(print(&Module::parse(FUNCTION).unwrap(), NAMED), FUNCTION);
}

#[test]
fn every_form_reads_back_as_the_same_module() {
    let module = Module::parse(FUNCTION).unwrap();
    let plain = print(&module, PrintOptions::default());
    assert!(plain.contains("cf.cond_br %arg1, ^bb1(%0#1 : index), ^bb2"), "{plain}");
    for bits in 0..8 {
        let options = PrintOptions {
            generic: bits & 1 != 0,
            locations: bits & 2 != 0,
            source_names: bits & 4 != 0,
        };
        let again = Module::parse(&print(&module, options)).unwrap();
        assert_eq!(print(&again, PrintOptions::default()), plain, "{options:?}");
    }
}

#[test]
fn names_that_edits_bring_together_are_told_apart() {
    let mut module = Module::parse(FUNCTION).unwrap();
    let (choice, three) = (find(&module, "scf.if"), find(&module, "toy.three"));
    module.move_op(find(&module, "arith.addi"), OpPoint::Before(choice));
    module.clone_op(three, OpPoint::Before(three), &mut Mapping::default());
    let text = print(&module, NAMED);
    assert!(
        text.contains("%1:3 = \"toy.three\"") && text.contains("cf.br ^loop(%2 : index)"),
        "{text}"
    );
    let numbered = |module: &Module| print(module, PrintOptions::default());
    assert_eq!(numbered(&Module::parse(&text).unwrap()), numbered(&module));
}

#[test]
fn a_use_before_the_definition_is_not_captured_by_an_inner_name() {
    let text = "\"toy.a\"() ({ %x = \"toy.b\"() : () -> i1 }) : () -> ()
        %x = \"toy.c\"() : () -> i1
        \"toy.use\"(%x) : (i1) -> ()";
    let mut module = Module::parse(text).unwrap();
    module.move_op(find(&module, "toy.use"), OpPoint::Start(module.body()));
    let again = Module::parse(&module.to_string()).unwrap();
    assert_eq!(
        again.defining_op(again.operands(find(&again, "toy.use"))[0]),
        Some(find(&again, "toy.c"))
    );
}

#[test]
fn marks_point_at_ops_and_blocks() {
    let module = Module::parse(FUNCTION).unwrap();
    let (text, marks) = module.print_marked(find(&module, "func.func"), &NAMED);
    let word = |offset: usize| text[offset..].split([' ', '(', '\n']).next().unwrap();
    let blocks = marks.iter().filter(|(_, item)| matches!(item, Item::Block(_)));
    assert_eq!(
        blocks.map(|&(offset, _)| word(offset)).collect::<Vec<_>>(),
        ["{", "^loop", "{", "^done:"]
    );
    let three = marks.iter().find(|(_, item)| *item == Item::Op(find(&module, "toy.three")));
    assert_eq!(word(three.unwrap().0), "%pair:2,");
}

#[test]
fn only_the_aliases_in_use_are_printed_and_resources_are_kept() {
    let text = "#inner = #toy.a<1>\n#unused = #toy.a<2>\n!cell = !toy.cell<#inner>
        %0 = \"toy.op\"() : () -> !cell loc(#here)\n#here = loc(\"a.c\":1:2)
        {-# dialect_resources: {builtin: {blob: \"0x04000000#-}\"}} #-}";
    let module = Module::parse(text).unwrap();
    let plain = print(&module, NAMED);
    assert!(
        plain.starts_with("#inner = #toy.a<1>\n!cell = !toy.cell<#inner>\nmodule {"),
        "{plain}"
    );
    assert!(plain.ends_with("{blob: \"0x04000000#-}\"}} #-}\n"), "{plain}");
    let located = print(&module, PrintOptions { locations: true, ..NAMED });
    assert!(
        located.contains("#here = loc(\"a.c\":1:2)\n") && located.contains("-> !cell loc(#here)"),
        "{located}"
    );
}

#[test]
fn layout_and_line_endings_change_nothing() {
    for text in [
        format!("\u{feff}{FUNCTION}"),
        FUNCTION.replace('\n', " // a comment\r\n"),
        FUNCTION.replace(' ', "\t"),
        FUNCTION.replace('\n', " "),
        FUNCTION.trim_end().to_owned(),
    ] {
        assert_eq!(print(&Module::parse(&text).unwrap(), NAMED), FUNCTION);
    }
}

#[test]
fn a_repeated_line_is_read_like_the_first() {
    let line = "\"toy.op\"(%x) <{a = 1}> {b} : (i8) -> () loc(\"f\":LINE:1)\n";
    let text =
        ["%x = arith.constant 1 : i8\n", &line.replace("LINE", "7"), &line.replace("LINE", "8")]
            .concat();
    let printed = print(&Module::parse(&text).unwrap(), PrintOptions { locations: true, ..NAMED });
    for number in [7, 8] {
        assert!(
            printed.contains(&format!(
                "(%x) <{{a = 1 : i64}}> {{b}} : (i8) -> () loc(\"f\":{number}:1)"
            )),
            "{printed}"
        );
    }
}

#[test]
fn chunks_are_read_apart_and_errors_count_lines_in_the_whole_file() {
    let source =
        SourceFile::new("two.mlir", "%a = index.sizeof\n// -----\n%b = index.add %a, %a\n");
    let [first, second] = source.chunks().try_into().unwrap();
    assert!(Module::read_chunk(&source, first, &Dialects::builtin()).is_ok());
    let error = Module::read_chunk(&source, second, &Dialects::builtin()).unwrap_err();
    let expected =
        "two.mlir:3:16: error: %a is not defined here\n%b = index.add %a, %a\n               ^";
    assert_eq!(error.to_string(), expected);
}

#[test]
fn an_attributes_alias_never_stands_for_a_type() {
    let text = "#ty = memref<2xi8> memref.global @g : memref<2xi8>";
    assert!(Module::parse(text).unwrap().to_string().contains("memref.global @g : memref<2xi8>"));
}

#[test]
fn a_file_is_split_where_mlir_splits_it() {
    for (text, count) in [("// -----// IR Dump\n", 2), ("// ------\n", 1), ("// -----", 1)] {
        assert_eq!(SourceFile::new("split.mlir", text).chunks().len(), count, "{text}");
    }
}

#[test]
fn columns_count_characters_on_a_line_of_any_length() {
    for count in [1, 127, 128, 5000] {
        let error = Module::parse(&format!("\n\"toy.op\"() {{a = \"{}\"}} ?", "é".repeat(count)))
            .unwrap_err();
        assert_eq!(error.position().unwrap().to_string(), format!("2:{}", count + 21));
    }
}

#[test]
fn what_cannot_be_read_says_how_to_convert_it() {
    let source = SourceFile::new("my file.mlir", "%0 = tosa.abs %1 : (f32) -> f32");
    let unknown = Module::read(&source, &Dialects::builtin()).unwrap_err();
    assert_eq!(unknown.message(), "the custom syntax of 'tosa.abs' is not known");
    assert!(unknown.to_string().contains("--mlir-print-op-generic 'my file.mlir'\n"), "{unknown}");

    let bytecode = SourceFile::from_bytes("a.mlirbc", b"ML\xefR\x0d".to_vec()).unwrap_err();
    assert_eq!(bytecode.message(), "this is MLIR bytecode, not text");
    assert!(bytecode.to_string().contains("--mlir-print-op-generic a.mlirbc\n"), "{bytecode}");

    let latin = SourceFile::from_bytes("a.mlir", b"// ok\n// caf\xe9".to_vec()).unwrap_err();
    assert_eq!(latin.position().unwrap().to_string(), "2:7");
}

#[test]
fn every_prefix_of_a_file_gives_a_module_or_an_error_with_a_place() {
    for end in 0..FUNCTION.len() {
        if let Err(error) = Module::parse(&FUNCTION[..end]) {
            assert!(error.position().is_some(), "{error}");
        }
    }
}

#[test]
fn a_released_source_is_read_again_only_for_a_place_or_a_name() {
    let text =
        "llvm.func @f(%x: i8) {\n  %y = \"llvm.add\"(%x, %x) : (i8, i8) -> i8\n  llvm.return\n}";
    let original = Module::parse(text).unwrap();
    let printed = |module: &Module| module.op_text(module.root(), &PrintOptions::default());
    let sum = original.preorder(original.root()).nth(2).unwrap();

    let mut module = original.clone();
    module.release_source(|| panic!("nothing needs the text"));
    assert_eq!(printed(&module), printed(&original));
    module.release_source(move || Some(SourceFile::new("", text)));
    assert_eq!(module.op_error(sum, "is odd"), original.op_error(sum, "is odd"));
    assert_eq!(module.value_text(module.results(sum)[0]), "%y");

    for other in [None, Some("another text")] {
        let mut module = original.clone();
        module.release_source(move || other.map(|text| SourceFile::new("", text)));
        assert_eq!(
            module.op_error(sum, "is odd").to_string(),
            "<input>: error: 'llvm.add' op is odd"
        );
        assert_eq!(printed(&Module::parse(&module.to_string()).unwrap()), printed(&original));
    }
}

#[test]
fn a_wrong_text_for_a_released_source_gives_no_panic() {
    let text = "%sum = index.sizeof\n%other = index.sizeof ";
    for start in ["", "x"] {
        let mut module = Module::parse(text).unwrap();
        module.release_source(move || {
            Some(SourceFile::new("", format!("{start}{}{start}", "é".repeat(21 - start.len()))))
        });
        assert_eq!(module.source().text().len(), text.len());
        let last = module.last_op(module.body()).unwrap();
        assert_eq!(module.value_name(module.results(last)[0]), None);
        assert_eq!(regionflow_framework::Program::source_line(&module, last), None);
    }
}
