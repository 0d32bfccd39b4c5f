//! Naming passes, their options, and the text of pipelines.

use std::sync::{Arc, Mutex};

use regionflow_framework::Options;
use regionflow_ir::Module;
use regionflow_transforms::{Pass, Passes, Pipeline, Settings};

use crate::assert_snapshot;

#[test]
fn mistakes_are_named() {
    let texts = [
        "",
        "func.func(sccp)",
        "builtin.module(sccp",
        "builtin.module(sccp canonicalize)",
        "builtin.module(,sccp)",
        "builtin.module(sccp))",
        "builtin.module(canonicalize{max-iterations=1)",
        "builtin.module(func.func(cse))",
        "builtin.module(sccp{fast=true})",
        "builtin.module(canonicalize{rounds=1})",
        "builtin.module(canonicalize{max-iterations=many})",
        "builtin.module(canonicalize{region-simplify=some})",
        "builtin.module(arith-int-range-narrowing{int-bitwidths-supported=8,0})",
    ];
    let passes = Passes::builtin();
    let line = |text| format!("{text}\n  {}\n", Pipeline::parse(&passes, text).err().expect(text));
    assert_snapshot("pipeline", "mistakes", &texts.map(line).concat());
}

const NESTED: &str = r#"
    func.func @top() { return }
    module @inner { func.func @deep() { return } }
    %outer = "vendor.source"() : () -> i1
    "vendor.open"() ({ "vendor.use"(%outer) : (i1) -> () }) : () -> ()"#;

#[test]
fn a_pass_runs_on_the_ops_that_the_pipeline_names() {
    let log = Arc::new(Mutex::new(Vec::new()));
    let (mut passes, seen) = (Passes::default(), Arc::clone(&log));
    passes.add(Pass::with_options(
        "note",
        "Notes its roots",
        |options| options.list::<u32>("tags"),
        move |module, context, tags| {
            let names: Vec<_> = context
                .roots()
                .iter()
                .map(|&root| module.symbol_name(root).unwrap_or("root"))
                .collect();
            seen.lock().unwrap().push(format!("{tags:?} {}", names.join(" ")));
            Ok(())
        },
    ));
    let text = "builtin.module( note{tags={1,2}}, func.func(note), builtin.module(func.func(note{tags=3})), any(note), tt.func() )";
    let pipeline = Pipeline::parse(&passes, text).unwrap();
    pipeline.run(&mut Module::parse(NESTED).unwrap(), &Settings::default()).unwrap();
    assert_eq!(*log.lock().unwrap(), ["[1, 2] root", "[] top", "[3] deep", "[] top inner"]);
}

#[test]
fn a_pass_cannot_run_on_an_op_that_uses_outer_values() {
    let pipeline =
        Pipeline::parse(&Passes::builtin(), "builtin.module(vendor.open(sccp))").unwrap();
    let error =
        pipeline.run(&mut Module::parse(NESTED).unwrap(), &Settings::default()).unwrap_err();
    assert!(error.cause.message().contains("is not isolated from above"), "{error}");
}

fn run_with(text: &str, pass: &str, settings: Settings) -> (String, usize) {
    let (mut module, mut pipeline) = (Module::parse(text).unwrap(), Pipeline::default());
    pipeline.push(&Passes::builtin(), pass, "").unwrap();
    let diagnostics = pipeline.run(&mut module, &settings).unwrap();
    (module.to_string(), diagnostics.len())
}

#[test]
fn a_given_width_of_index_lets_more_fold() {
    let text = "func.func @f() -> index {
        %large = index.constant 4294967298
        %two = index.constant 2
        %half = index.divu %large, %two
        return %half : index
    }";
    let folded =
        |index_width| run_with(text, "sccp", Settings { index_width, ..Settings::default() }).0;
    assert!(folded(None).contains("index.divu"));
    assert!(folded(Some(64)).contains("constant 2147483649"));
    assert!(folded(Some(32)).contains("constant 1"));
}

#[test]
fn a_solver_that_gives_up_is_reported_and_proves_nothing() {
    let text = "func.func @f(%n: i32) -> i1 {
        %zero = arith.constant 0 : i32
        %one = arith.constant 1 : i32
        cf.br ^loop(%zero : i32)
    ^loop(%i: i32):
        %next = arith.addi %i, %one : i32
        %more = arith.cmpi slt, %next, %n : i32
        cf.cond_br %more, ^loop(%next : i32), ^exit
    ^exit:
        %first = arith.cmpi eq, %i, %zero : i32
        return %first : i1
    }";
    let settings =
        Settings { solver: Options { budget: 0, ..Options::default() }, ..Settings::default() };
    let (result, diagnostics) = run_with(text, "int-range-optimizations", settings);
    assert_eq!((result.matches("arith.cmpi").count(), diagnostics > 0), (2, true));
}
