//! Facts through memory, for analyses that ask for them, and in explanations and passes.

use std::sync::Arc;

use regionflow::Workers;
use regionflow::analyses::contents::{Contents, Held, Source};
use regionflow::analyses::refiners::Memory;
use regionflow::analyses::{Constants, Ranges};
use regionflow::control::ControlGraph;
use regionflow::prelude::*;
use regionflow::testkit::annotate;
use regionflow::transforms::{Passes, Pipeline, Settings};

use crate::ranges::programs_in;

/// What `io.read` gives is tainted, and so is all that is not known.
struct Taint {
    follows_memory: bool,
}

impl SparseForward for Taint {
    type Fact = bool;

    fn unknown(&self, _: ValueType) -> bool {
        true
    }

    fn transfer(&self, site: &Site<'_>, operands: &[&bool]) -> bool {
        *site.meaning == Meaning::Unknown || operands.contains(&&true)
    }

    fn refiners(&self) -> Refiners {
        if self.follows_memory { Refiners::none().with::<Memory>() } else { Refiners::none() }
    }

    fn in_global(&self, _: ValueType, fact: &bool) -> bool {
        *fact
    }
}

const SLOTS: &str = r#"
    memref.global "private" @mode : memref<i32> = dense<0>
    func.func @f(%c: i1) {
      %one = arith.constant 1 : i32
      %input = "io.read"() : () -> i32
      %a = memref.alloca() : memref<i32>
      %b = memref.alloca() : memref<i32>
      %g = memref.get_global @mode : memref<i32>
      %mode = memref.load %g[] : memref<i32>
      memref.store %one, %g[] : memref<i32>
      memref.store %one, %a[] : memref<i32>
      memref.store %one, %b[] : memref<i32>
      scf.if %c {
        memref.store %input, %b[] : memref<i32>
      }
      %clean = memref.load %a[] : memref<i32>
      %dirty = memref.load %b[] : memref<i32>
      %sum = arith.addi %clean, %mode : i32
      return
    }"#;

fn named(module: &Module, name: &str) -> Value {
    let mut values = (0..module.value_count()).map(Value::new);
    values.find(|&value| Program::value_name(module, value) == name).unwrap()
}

#[test]
fn an_analysis_follows_memory_if_it_asks() {
    let module = Module::parse(SLOTS).unwrap();
    let taints = |follows_memory| {
        let solution = solve(&module, Taint { follows_memory });
        solution.check().unwrap();
        ["%clean", "%dirty", "%mode"].map(|name| *solution.fact(named(&module, name)).unwrap())
    };
    assert_eq!(taints(true), [false, true, false]);
    assert_eq!(taints(false), [true; 3]);
}

#[test]
fn explanations_name_the_stores() {
    let module = Module::parse(SLOTS).unwrap();
    let solution = solve(&module, Ranges);
    let texts = ["%sum", "%dirty"].map(|name| solution.explain(named(&module, name)).to_string());
    insta::with_settings!({ snapshot_path => "../../snapshots", omit_expression => true }, {
        insta::assert_snapshot!(texts.join("\n"));
    });
}

#[test]
fn a_load_of_another_type_is_not_the_stored_value() {
    let text = "
        llvm.func @f(%p: !llvm.ptr) {
          %half = llvm.mlir.constant(0.5 : f64) : f64
          llvm.store %half, %p : f64, !llvm.ptr
          %same = llvm.load %p : !llvm.ptr -> f64
          %other = llvm.load %p : !llvm.ptr -> vector<2xf32>
          llvm.return
        }";
    let facts = annotate(text, Constants);
    assert!(facts.contains("%same: 5") && !facts.contains("%other:"), "{facts}");
}

#[test]
fn a_promise_of_distinct_buffers_holds_for_one_trip() {
    let text = "
        func.func @f(%p: memref<i8>, %q: memref<i8>, %n: index, %x: i8) {
          %zero = arith.constant 0 : index
          %one = arith.constant 1 : index
          %five = arith.constant 5 : i8
          memref.store %five, %p[] : memref<i8>
          scf.for %i = %zero to %n step %one iter_args(%u = %p, %v = %q) -> (memref<i8>, memref<i8>) {
            %a, %b = memref.distinct_objects %u, %v : memref<i8>, memref<i8>
            %read = memref.load %a[] : memref<i8>
            memref.store %five, %a[] : memref<i8>
            memref.store %x, %b[] : memref<i8>
            scf.yield %v, %u : memref<i8>, memref<i8>
          }
          return
        }";
    assert!(annotate(text, Ranges).contains("%read: unknown"));
}

#[test]
fn every_load_of_many_slots_is_forwarded() {
    let each =
        |line: &str| String::from_iter((0..1_000).map(|k| line.replace('#', &k.to_string())));
    let text = format!(
        "func.func @f(%x: i32) {{ {} {} return }}",
        each("%s# = memref.alloca() : memref<i32>\nmemref.store %x, %s#[] : memref<i32>\n"),
        each("%l# = memref.load %s#[] : memref<i32>\nvector.print %l# : i32\n"),
    );
    let mut module = Module::parse(&text).unwrap();
    let pipeline = Pipeline::parse(&Passes::builtin(), "builtin.module(forward-stores)").unwrap();
    pipeline.run(&mut module, &Settings::default()).unwrap();
    assert_eq!(module.to_string().matches("vector.print %x").count(), 1_000);
}

#[test]
fn a_cleanup_may_start_in_the_middle_of_its_scope() {
    let text = r#""cir.func"() <{sym_name = "f"}> ({
        %zero = arith.constant 0 : i32
        %one = arith.constant 1 : i32
        %x = "cir.alloca"() : () -> !cir.ptr<i32>
        "cir.store"(%zero, %x) : (i32, !cir.ptr<i32>) -> ()
        "cir.scope"() ({ "cir.yield"() : () -> () }, {}) : () -> ()
        %before = "cir.load"(%x) : (!cir.ptr<i32>) -> i32
        "cir.scope"() ({
          "cir.store"(%one, %x) : (i32, !cir.ptr<i32>) -> ()
          "cir.call"() <{callee = @throws}> : () -> ()
          "cir.store"(%zero, %x) : (i32, !cir.ptr<i32>) -> ()
          "cir.yield"() : () -> ()
        }, {
          %cleaning = "cir.load"(%x) : (!cir.ptr<i32>) -> i32
          "cir.yield"() : () -> ()
        }) : () -> ()
        "cir.return"() : () -> ()
      }) : () -> ()"#;
    let facts = annotate(text, Ranges);
    assert!(facts.contains("%before: 0") && facts.contains("%cleaning: unknown"), "{facts}");
}

#[test]
fn contents_are_the_same_however_threads_share_out_the_functions() {
    let mut known = 0;
    for (name, text) in ["memory", "programs", "ranges"].into_iter().flat_map(programs_in) {
        let module = Module::parse(&text).unwrap();
        let graph = Arc::new(ControlGraph::new(&module));
        let [apart, whole] = [1, usize::MAX].map(|size| {
            let contents = Contents::in_parts(Workers::Many(&module), &graph, size);
            // Merges are numbered by part, and are told by where they stand.
            let told = |held: Held| match held.source {
                Source::Merge(id) => format!("{:?}", (contents.merge(id).segment, held.value)),
                _ => format!("{held:?}"),
            };
            let loads = module.preorder(module.root()).map(|op| {
                (contents.read_by(op).map(told), contents.global(op).map(|it| it.stores.clone()))
            });
            Vec::from_iter(loads)
        });
        assert_eq!(apart, whole, "{name:?}");
        known += whole.iter().filter(|(held, global)| held.is_some() || global.is_some()).count();
    }
    assert!(known > 100, "{known}");
}
