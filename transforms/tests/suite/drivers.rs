//! The greedy driver and the conversion driver, with folds and patterns of a user's own.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use regionflow_framework::{Constant, Int};
use regionflow_ir::{Error, Mapping, Module, NewOp, Op, OpPoint, Type};
use regionflow_transforms::rewrite::{
    Convergence, Conversion, ConversionTarget, Fold, Folded, Greedy, Pattern, Patterns, Rewriter,
};

use crate::assert_snapshot;

fn function(body: &str) -> Module {
    Module::parse(&format!("func.func @f(%flag: i1) {{\n{body}\nreturn\n}}")).unwrap()
}

/// The text of an op without operands or results.
fn op(name: &str) -> String {
    format!("\"{name}\"() : () -> ()\n")
}

fn holding(name: &str, body: &str) -> String {
    format!("\"{name}\"() ({{\n{body}}}) : () -> ()\n")
}

fn set(patterns: impl IntoIterator<Item = Pattern>) -> Patterns {
    let mut all = Patterns::default();
    patterns.into_iter().for_each(|pattern| all.add(pattern));
    all
}

/// Replaces `from` by one new op for each name in `to`.
fn replacing(from: &str, to: &'static [&'static str]) -> Pattern {
    let pattern = Pattern::new(from, move |rewriter, op| {
        for name in to {
            rewriter.create_op(OpPoint::Before(op), NewOp::new(name).located_at(op));
        }
        rewriter.erase_op(op);
        true
    });
    pattern.on([from])
}

fn target() -> ConversionTarget {
    ConversionTarget::default().legal("func").legal("cf").legal("new").illegal("old")
}

/// Converts, and checks that a failure leaves the module as it was.
fn convert(conversion: Conversion<'_>, module: &mut Module) -> Result<(), Error> {
    let (before, roots) = (module.to_string(), [module.root()]);
    let outcome = conversion.run(module, &roots);
    module.verify().unwrap();
    assert!(outcome.is_ok() || module.to_string() == before);
    outcome
}

fn failure(patterns: &Patterns, body: &str) -> String {
    convert(Conversion::partial(&target(), patterns), &mut function(body))
        .unwrap_err()
        .message()
        .to_owned()
}

fn names(module: &Module) -> Vec<&str> {
    let all = module.preorder(module.root()).map(|op| module.op_name(op));
    all.filter(|name| !name.starts_with("builtin.") && !name.starts_with("func.")).collect()
}

#[test]
fn no_replacements_means_erased() {
    assert_eq!(Fold::replaced([]), Fold::Erased);
}

#[test]
fn greedy_stops_patterns_that_undo_each_other_or_grow() {
    for back in [&["old.a"][..], &["old.a", "old.a"]] {
        let count = Arc::new(AtomicUsize::new(0));
        let counted = Arc::clone(&count);
        let counter = Pattern::new("count", move |_, _| {
            counted.fetch_add(1, Ordering::Relaxed) == usize::MAX
        });
        let patterns = set([
            counter.on(["old.a", "old.b"]),
            replacing("old.a", &["old.b"]),
            replacing("old.b", back),
        ]);
        let mut module = function(&op("old.a"));
        let roots = [module.root()];
        assert_eq!(
            Greedy::new(&patterns).run(&mut module, &roots).unwrap(),
            Convergence::OutOfRounds
        );
        assert_eq!(
            count.load(Ordering::Relaxed),
            3 * Greedy::REWRITES_PER_OP * Greedy::MAX_ROUNDS as usize
        );
    }
}

#[test]
fn faulty_folds_are_errors_in_both_drivers() {
    type Hook = fn(&mut Module, regionflow_ir::Op) -> Fold;
    let faults: [(Hook, &str); 5] = [
        (|_, _| Fold::InPlace, "reports a change and makes none"),
        (|_, _| Fold::Erased, "would erase it while a result is in use"),
        (|module, op| module.operands(op)[0].into(), "gives a value of another type"),
        (
            |module, op| Fold::replaced([0, 0].map(|at| Folded::Value(module.operands(op)[at]))),
            "does not give one value for each result",
        ),
        (
            |module, op| {
                module.erase_op(op);
                Fold::Erased
            },
            "erased it, which only the driver may do",
        ),
    ];
    let body = "%x = \"old.a\"(%flag) : (i1) -> i8\n\"new.use\"(%x) : (i8) -> ()";
    for (hook, problem) in faults {
        let patterns = set([Pattern::fold("mine", hook).on(["old.a"])]);
        let expected = format!("'old.a' op has a faulty fold: 'mine' {problem}");
        assert_eq!(failure(&patterns, body), expected);
        let mut module = function(body);
        let roots = [module.root()];
        assert_eq!(
            Greedy::new(&patterns).run(&mut module, &roots).unwrap_err().message(),
            expected
        );
    }
}

#[test]
fn created_and_cloned_ops_are_converted_too() {
    let unroll = Pattern::new("unroll", |rewriter, op| {
        let inner = rewriter.preorder(op).nth(1).unwrap();
        for _ in 0..2 {
            rewriter.clone_op(inner, OpPoint::Before(op), &mut Mapping::default());
        }
        rewriter.erase_op(op);
        true
    });
    let patterns = set([
        unroll.on(["old.twice"]),
        replacing("old.a", &["old.b"]),
        replacing("old.b", &["new.c"]),
    ]);
    let mut module = function(&holding("old.twice", &holding("new.scope", &op("old.a"))));
    convert(Conversion::full(&target(), &patterns), &mut module).unwrap();
    assert_eq!(names(&module), ["new.scope", "new.c", "new.scope", "new.c"]);
}

#[test]
fn ops_come_in_dominance_order_and_unreachable_ones_last() {
    let order = Arc::new(Mutex::new(Vec::new()));
    let seen = Arc::clone(&order);
    let note = Pattern::fold("note", move |module, op| {
        seen.lock().unwrap().push(module.op_name(op).to_owned());
        Fold::Erased
    });
    let [first, second, third, lost] = ["old.first", "old.second", "old.third", "old.lost"].map(op);
    let body = format!(
        "{first}cf.br ^b\n^lost:\n{lost}return\n^c:\n{third}cf.br ^end\n^b:\n{second}cf.br ^c\n^end:"
    );
    convert(Conversion::full(&target(), &set([note])), &mut function(&body)).unwrap();
    assert_eq!(*order.lock().unwrap(), ["old.first", "old.second", "old.third", "old.lost"]);
}

#[test]
fn legality_may_be_dynamic_or_recursive() {
    let is_marked = |module: &Module, op| module.attr(op, "marked").is_some();
    let target = target()
        .legal_if("old.a", is_marked)
        .legal_if("new.maybe", is_marked)
        .recursively_legal("new.maybe")
        .recursively_legal("new.safe");
    let mark = |text: String| {
        text.trim_end().strip_suffix(": () -> ()").unwrap().to_owned() + "{marked} : () -> ()\n"
    };
    let body = [
        mark(op("old.a")),
        op("old.a"),
        holding("new.safe", &op("old.b")),
        mark(holding("new.maybe", &op("old.b"))),
    ];
    let patterns = set([replacing("old.a", &["new.a"]), replacing("old.b", &["new.b"])]);
    let mut module = function(&body.concat());
    convert(Conversion::full(&target, &patterns), &mut module).unwrap();
    assert_eq!(names(&module), ["old.a", "new.a", "new.safe", "old.b", "new.maybe", "old.b"]);
    assert!(
        convert(Conversion::partial(&target, &patterns), &mut function(&holding("new.maybe", "")))
            .is_err()
    );
}

#[test]
fn only_a_full_conversion_fails_on_an_unlisted_op() {
    let (target, patterns) = (target(), set([replacing("old.a", &["new.a"])]));
    let mut module = function(&(op("old.a") + &op("other.b")));
    let error = convert(Conversion::full(&target, &patterns), &mut module).unwrap_err();
    assert_eq!(
        error.message(),
        "'other.b' op is not listed as legal, and no fold or pattern converts it"
    );
    convert(Conversion::partial(&target, &patterns), &mut module).unwrap();
    assert_eq!(names(&module), ["new.a", "other.b"]);
}

#[test]
fn a_conversion_that_cannot_finish_fails() {
    let stuck = set([replacing("old.a", &["new.a", "old.b"])]);
    assert_eq!(
        failure(&stuck, &op("old.a")),
        "'old.b' op is illegal, and no fold or pattern converts it"
    );
    let circular = set([replacing("old.a", &["old.b"]), replacing("old.b", &["old.a", "old.a"])]);
    let idle = set([Pattern::new("idle", |_, _| true)]);
    for patterns in [circular, idle] {
        assert!(failure(&patterns, &op("old.a")).contains("is still not legal after 256 rewrites"));
    }
}

#[test]
fn an_illegal_op_without_results_folds_away_under_full_tracing() {
    // While there is only one subscriber, other tests' threads can switch its events off.
    let _second = tracing::Dispatch::new(tracing_subscriber::registry());
    let log = tempfile::NamedTempFile::new().unwrap();
    let subscriber = tracing_subscriber::fmt()
        .with_max_level(tracing::Level::TRACE)
        .with_ansi(false)
        .without_time()
        .with_target(false)
        .with_writer(log.reopen().unwrap())
        .finish();
    let mut module = function(&format!("scf.if %flag {{\n}}\n{}", op("old.a")));
    let (target, patterns) = (target().illegal("scf"), set([replacing("old.a", &["new.a"])]));
    tracing::subscriber::with_default(subscriber, || {
        convert(Conversion::full(&target, &patterns), &mut module)
    })
    .unwrap();
    let trace = std::fs::read_to_string(log.path()).unwrap();
    assert_snapshot("pipeline", "traced-conversion", &format!("{trace}\n{module}"));
}

#[test]
fn a_root_keeps_its_own_results() {
    let mut module = function(
        "%r = scf.execute_region -> i1 {\n%same = arith.andi %flag, %flag : i1\nscf.yield %same : i1\n}\n\
         vector.print %r : i1",
    );
    let roots = [module.preorder(module.root()).nth(2).unwrap()];
    Greedy::new(&Patterns::canonical()).run(&mut module, &roots).unwrap();
    module.verify().unwrap();
    assert_eq!(names(&module), ["scf.execute_region", "scf.yield", "vector.print"]);
}

#[test]
fn any_edit_of_the_module_is_seen_within_its_round() {
    let text = r#"func.func @f(%x: i8) -> i8 {
        %a = arith.constant 0 : i8
        %b = arith.constant 1 : i8
        %c = arith.addi %x, %b : i8
        "t.edit"(%a, %b, %c) : (i8, i8, i8) -> ()
        return %c : i8
    }"#;
    let edits: [fn(&mut Module, [Op; 3]); 3] = [
        |module, [_, _, sum]| module.rename_op(sum, "arith.muli"),
        |module, [zero, one, _]| module.set_properties(one, module.properties(zero)),
        |module, [zero, _, sum]| {
            module.set_operands(sum, &[module.operands(sum)[0], module.results(zero)[0]]);
        },
    ];
    for edit in edits {
        let pattern = Pattern::new("edit", move |rewriter, op| {
            let ops =
                [0, 1, 2].map(|each| rewriter.defining_op(rewriter.operands(op)[each]).unwrap());
            edit(rewriter, ops);
            rewriter.rename_op(op, "t.done");
            true
        });
        let (patterns, mut module) = (set([pattern.on(["t.edit"])]), Module::parse(text).unwrap());
        let roots = [module.root()];
        Greedy::new(&patterns).max_rounds(1).run(&mut module, &roots).unwrap();
        assert!(module.to_string().contains("return %x"), "{module}");
    }
}

const CONSTANTS: &str = r#"func.func @f() -> (i8, i8) {
    %one = arith.constant 1 : i8
    "t.edit"(%one) : (i8) -> ()
    %also_one = arith.constant 1 : i8
    %two = arith.constant 2 : i8
    return %also_one, %two : i8, i8
}"#;

/// The module after one round of `edit`, which must verify.
fn edited(edit: fn(&mut Rewriter<'_>, Op)) -> Module {
    let pattern = Pattern::new("edit", move |rewriter, op| {
        edit(rewriter, op);
        rewriter.rename_op(op, "t.done");
        true
    });
    let (patterns, mut module) = (set([pattern.on(["t.edit"])]), Module::parse(CONSTANTS).unwrap());
    let roots = [module.root()];
    Greedy::new(&patterns).max_rounds(1).run(&mut module, &roots).unwrap();
    module.verify().unwrap_or_else(|error| panic!("{error}\n{module}"));
    module
}

#[test]
fn shared_constants_stay_above_what_a_pattern_puts_first() {
    edited(|rewriter, op| {
        let start = OpPoint::Start(rewriter.parent_block(op).unwrap());
        let user = rewriter.create_op(start, NewOp::new("t.use"));
        let model = rewriter.defining_op(rewriter.operands(op)[0]).unwrap();
        let own = rewriter.clone_op(model, start, &mut Mapping::default());
        let asked = rewriter.constant(user, &Constant::Int(Int::from_i64(8, 7)), Type::I8);
        let operands = [rewriter.results(own)[0], asked.unwrap()];
        rewriter.set_operands(user, &operands);
    });
}

#[test]
fn shared_constants_keep_their_order_when_a_pattern_builds_among_them() {
    let module = edited(|rewriter, op| {
        let ask = |n| rewriter.constant(op, &Constant::Int(Int::from_i64(8, n)), Type::I8).unwrap();
        let values = Vec::from_iter((10..20).map(ask));
        for &value in &values {
            let point = OpPoint::Before(rewriter.defining_op(value).unwrap());
            rewriter.create_op(point, NewOp::new("t.between"));
        }
        rewriter.set_operands(op, &values);
    });
    let text = module.to_string();
    let constants = (10..20).map(|n| format!("constant {n} "));
    let places = constants.chain(["t.between".into()]).map(|it| text.find(&it).unwrap());
    assert!(places.is_sorted(), "{text}");
}

#[test]
fn a_constant_that_is_changed_in_place_no_longer_stands_for_its_old_value() {
    fn make_five(rewriter: &mut Rewriter<'_>, op: Op) {
        let five = rewriter.i64_attr(Type::I8, 5);
        let one = rewriter.defining_op(rewriter.operands(op)[0]).unwrap();
        rewriter.set_attr(one, "value", five);
    }
    assert!(edited(make_five).to_string().contains("arith.constant 1 : i8"));
    edited(|rewriter, op| {
        make_five(rewriter, op);
        let one = Constant::Int(Int::one(8));
        let asked = rewriter.constant(op, &one, Type::I8).unwrap();
        assert_eq!(rewriter.known(asked), Some(one));
    });
}

#[test]
fn a_constant_that_has_become_another_op_stays_below_its_operands() {
    edited(|rewriter, op| {
        let start = OpPoint::Start(rewriter.parent_block(op).unwrap());
        let source = rewriter.create_op(start, NewOp::new("t.source").results(&[Type::I8]));
        let one = rewriter.defining_op(rewriter.operands(op)[0]).unwrap();
        let operands = rewriter.results(source).to_vec();
        rewriter.rename_op(one, "t.copy");
        rewriter.set_operands(one, &operands);
    });
}
