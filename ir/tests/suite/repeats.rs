//! Lines of custom syntax that look alike are read and printed from memory, each with its own parts.

use regionflow_ir::{Module, PrintOptions};

/// The lines of a function with these ops, printed again with the names of the source.
fn reprinted(ops: &str, generic: bool) -> Vec<String> {
    let head = "llvm.func @f(%a: i32, %b: i32, %c: i1, %v: vector<2xi32>)";
    let module = Module::parse(&format!("{head} {{\n{ops}\n}}\n")).unwrap();
    let options = PrintOptions { generic, source_names: true, ..PrintOptions::default() };
    module.op_text(module.root(), &options).lines().map(|line| line.trim().to_owned()).collect()
}

const LOOKALIKES: &str = r#"%0 = llvm.sub %a, %a : i32
%1 = llvm.sub %a, %b : i32
%2 = llvm.sub %b, %a : i32
%3 = llvm.add %b, %a : i32
%4 = llvm.insertelement %a, %v[%b : i32] : vector<2xi32>
%5 = llvm.insertelement %b, %4[%a : i32] : vector<2xi32>
%6 = llvm.add %a, %b {note = "%x"} : i32
%7 = llvm.add %a, %b {note = "%y"} : i32
%8:2 = gpu.rotate %a, 1, 2 : i32
%9 = llvm.sub %8#0, %a : i32
llvm.cond_br %c, ^one, ^one
^one:
llvm.cond_br %c, ^two, ^three
^two:
llvm.cond_br %c, ^three, ^two
^three:
llvm.return"#;

#[test]
fn each_line_keeps_its_own_names() {
    let lines = reprinted(LOOKALIKES, false);
    assert_eq!(lines[2..lines.len() - 2], Vec::from_iter(LOOKALIKES.lines()));

    let generic = reprinted(LOOKALIKES, true).join("\n");
    assert!(generic.contains(r#"%5 = "llvm.insertelement"(%4, %b, %a)"#), "{generic}");
    assert!(generic.contains(r#""llvm.cond_br"(%c)[^three, ^two]"#), "{generic}");
}

#[test]
fn a_line_may_go_on_where_one_like_it_ended() {
    let ops = "nvvm.barrier id = %a\nnvvm.barrier id = %b\n number_of_threads = %a\nllvm.return";
    let lines = reprinted(ops, false);
    assert_eq!(
        lines[2..4],
        ["nvvm.barrier id = %a", "nvvm.barrier id = %b number_of_threads = %a"]
    );
}

#[test]
fn a_remembered_line_still_checks_its_operands() {
    let text = "llvm.func @f(%a: i32, %b: i8) {
        %0 = llvm.add %a, %a : i32
        %1 = llvm.add %a, %b : i32
        %2 = llvm.add %a, %a : i32
        llvm.return
    }";
    let error = Module::parse(text).unwrap_err().to_string();
    assert!(error.contains("3:27: error: %b is i8, but is used here as i32"), "{error}");
}

#[test]
fn core_and_generic_lines_keep_their_own_names() {
    let ops = r#"%0:2 = "toy.pair"(%a, %a) : (i32, i32) -> (i32, i32)
%1:2 = "toy.pair"(%0#1, %b) : (i32, i32) -> (i32, i32)
%2:2 = "toy.pair"(%1#0, %a) : (i32, i32) -> (i32, i32)
%3:2 = "toy.pair"(%2#1, %a) : (i32, i32) -> (i32, i32)
%4 = arith.subi %a, %b : i32
%5 = arith.subi %b, %a : i32
%6 = arith.subi %5, %5 : i32
%7 = arith.subi %3#1, %a overflow<nsw> : i32
"toy.br"()[^one, ^one] : () -> ()
^one:
"toy.br"()[^two, ^one] : () -> ()
^two:
"toy.br"()[^one, ^two] : () -> ()"#;
    let lines = reprinted(ops, false);
    assert_eq!(lines[2..lines.len() - 2], Vec::from_iter(ops.lines()));
}

#[test]
fn a_line_means_more_once_an_alias_in_it_is_defined() {
    let line = "\"toy.op\"() {a = #toy.to<#name>} : () -> ()\n";
    let module = Module::parse(&format!("{line}{line}#name = [1]\n{line}")).unwrap();
    assert!(module.to_string().starts_with("#name = [1]"), "{module}");
}
