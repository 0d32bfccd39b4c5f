use std::collections::BTreeSet;

use regionflow_ir::{Module, Op};
use regionflow_testkit::{Features, Interpreter, Observer, RandomPrograms, generate};

struct Names<'a>(&'a Module, &'a mut BTreeSet<String>);

impl Observer for Names<'_> {
    fn op(&mut self, op: Op) {
        if !self.1.contains(self.0.op_name(op)) {
            self.1.insert(self.0.op_name(op).to_owned());
        }
    }
}

/// The names of the ops that run. Nearly all programs must end well.
fn ops_run(count: u64, features: Features) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    let summary = RandomPrograms::new(0..count).features(features).check(|module| {
        Interpreter::new(module).observe(&mut Names(module, &mut names));
        Ok(())
    });
    assert!(summary.unwrap().skipped <= count / 50);
    names
}

#[test]
fn a_seed_gives_one_program() {
    assert_eq!(generate(3, Features::all()), generate(3, Features::all()));
    assert_ne!(generate(3, Features::all()), generate(4, Features::all()));
}

#[test]
fn every_kind_of_op_runs() {
    let names = ops_run(300, Features::all());
    for (dialect, ops) in [
        ("affine", "apply for if load max min parallel store"),
        (
            "arith",
            "addui_extended ceildivsi cmpf fptosi index_castui mulsi_extended select shli trunci",
        ),
        ("cf", "assert br cond_br switch"),
        ("func", "call call_indirect constant"),
        ("index", "add casts cmp divs shl"),
        ("math", "absi ctlz ctpop cttz"),
        ("memref", "alloca_scope atomic_rmw"),
        (
            "memref",
            "alloc alloca cast copy dealloc dim get_global load reinterpret_cast store subview",
        ),
        ("scf", "execute_region for forall if index_switch parallel reduce while"),
        ("ub", "poison"),
        ("vector", "broadcast extract print shuffle"),
    ] {
        for op in ops.split(' ') {
            assert!(names.contains(&format!("{dialect}.{op}")), "{dialect}.{op} never ran");
        }
    }
}

#[test]
fn features_keep_other_dialects_out() {
    for (features, dialects) in [
        (Features::empty(), "arith func vector"),
        (Features::BRANCHES, "arith cf func vector"),
        (Features::MEMORY | Features::VIEWS, "arith func memref vector"),
        (Features::REGIONS | Features::LOOPS, "arith func scf vector"),
    ] {
        let names = ops_run(20, features);
        let found: BTreeSet<_> = names.iter().filter_map(|name| name.split('.').next()).collect();
        assert_eq!(found, dialects.split(' ').collect());
    }
}
