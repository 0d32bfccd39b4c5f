//! What the built-in descriptions say of ops that are less than pure, and of labels.

use std::sync::Arc;

use regionflow_framework::control::ControlGraph;
use regionflow_framework::{Effects, Program, Reachability};
use regionflow_ir::Module;
use regionflow_ir::define::Traits;

use super::find;

fn effects(name: &str, regions: &str) -> Effects {
    let text = format!(
        r#"%a = "some.source"() : () -> tensor<?xi32>
           "{name}"(%a, %a) {regions} : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>"#
    );
    let module = Module::parse(&text).unwrap();
    module.effects(find(&module, name))
}

#[test]
fn ops_that_trust_a_shape_or_a_descriptor_are_not_speculated() {
    for name in ["stablehlo.dynamic_broadcast_in_dim", "stablehlo.dynamic_reshape", "fir.embox"] {
        assert_eq!(effects(name, ""), Effects { may_be_undefined: true, ..Effects::pure() });
    }
}

#[test]
fn regions_that_run_for_each_element_may_overlap() {
    for name in ["tt.reduce", "tt.scan"] {
        let effects = effects(name, r#"({ "some.end"() : () -> () })"#);
        assert_eq!(effects, Effects { concurrent: true, ..Effects::pure() });
    }
}

#[test]
fn a_goto_reaches_a_label_that_no_branch_names() {
    let text = r#""cir.func"() ({
        "cir.goto"() <{label = "inside"}> : () -> ()
    ^skipped:
        "cir.scope"() ({
            "cir.trap"() : () -> ()
        ^labelled:
            "cir.label"() <{label = "inside"}> : () -> ()
            "cir.yield"() : () -> ()
        }) : () -> ()
        "cir.return"() : () -> ()
    }) : () -> ()"#;
    let module = Module::parse(text).unwrap();
    let paths = Reachability::everything(Arc::new(ControlGraph::new(&module)));
    let reached =
        ["cir.trap", "cir.label", "cir.return"].map(|name| paths.reaches_op(find(&module, name)));
    assert_eq!(reached, [false, true, true]);
    assert!(module.has_traits(find(&module, "cir.label"), Traits::PINS_BLOCK));
}

#[test]
fn two_registers_with_the_same_inputs_may_differ() {
    let module = Module::parse(r#""seq.compreg"() : () -> i8"#).unwrap();
    assert!(module.has_traits(find(&module, "seq.compreg"), Traits::NONDETERMINISTIC));
}

#[test]
fn a_composite_follows_no_body_that_the_linker_may_replace() {
    let is_followed = |linkage: &str| {
        let text = format!(
            r#"func.func @f() attributes {{llvm.linkage = #llvm.linkage<{linkage}>}} {{ return }}
               stablehlo.composite "my.op" {{decomposition = @f}} : () -> ()"#
        );
        let module = Module::parse(&text).unwrap();
        module.effects(find(&module, "stablehlo.composite")) != Effects::unknown()
    };
    assert_eq!(["internal", "weak"].map(is_followed), [true, false]);
}
