use regionflow_analyses::solve;
use regionflow_framework::lattice::Flat;
use regionflow_framework::{Constant, Int, IntOp, Meaning, Site, SparseForward, ValueType};
use regionflow_ir::{Module, Op};
use regionflow_testkit::{RandomPrograms, check_rewrite, check_solution, parse, shrink};

/// Knows constants, and takes the result of `passes_on` to be its left operand.
#[derive(Clone)]
struct Copies {
    passes_on: Option<IntOp>,
}

impl SparseForward for Copies {
    type Fact = Flat<Int>;

    fn unknown(&self, _: ValueType) -> Flat<Int> {
        Flat::Unknown
    }

    fn transfer(&self, site: &Site<'_>, operands: &[&Flat<Int>]) -> Flat<Int> {
        match site.meaning {
            Meaning::Constant(Constant::Int(number)) => Flat::Known(number.clone()),
            Meaning::Int(op, _) if Some(*op) == self.passes_on => operands[0].clone(),
            _ => Flat::Unknown,
        }
    }
}

fn contains(fact: &Flat<Int>, number: &Int) -> bool {
    *fact == Flat::Unknown || *fact == Flat::Known(number.clone())
}

fn first(module: &Module, name: &str) -> Option<Op> {
    module.preorder(module.root()).find(|&op| module.op_name(op) == name)
}

#[test]
fn a_sound_analysis_passes() {
    let summary = RandomPrograms::new(0..30).check_analysis(Copies { passes_on: None }, contains);
    let summary = summary.unwrap();
    assert!(summary.checked + summary.skipped == 30 && summary.skipped < 3, "{summary:?}");
}

#[test]
fn an_unsound_analysis_fails_on_a_small_program() {
    let analysis = Copies { passes_on: Some(IntOp::Xor) };
    let failure = RandomPrograms::new(0..100).check_analysis(analysis, contains).unwrap_err();
    assert!(failure.message.starts_with("Copies is unsound: in the run of @"), "{failure}");
    assert!(failure.program.contains("xor") && failure.program.lines().count() < 25, "{failure}");
}

#[test]
fn a_valid_rewrite_passes_and_is_counted() {
    let programs = RandomPrograms::new(0..20);
    assert_eq!(programs.check_rewrite(|_| {}).unwrap().changed, 0);
    let commute = |module: &mut Module| {
        if let Some(op) = first(module, "arith.andi") {
            module.set_operands(op, &[module.operands(op)[1], module.operands(op)[0]]);
        }
    };
    assert!(programs.check_rewrite(commute).unwrap().changed > 15);
}

#[test]
fn each_kind_of_bad_rewrite_is_named() {
    let text = "func.func @main() {
                  %x = arith.constant 100 : i8
                  %y = arith.constant 0 : i8
                  %z = arith.addi %x, %y : i8
                  vector.print %z : i8
                  return
                }";
    let module = parse(text).unwrap();
    let complaint = |target: &str, edit: fn(&mut Module, Op)| {
        let op = first(&module, target).unwrap();
        let message = check_rewrite(&module, |module| edit(module, op)).unwrap_err();
        message.lines().next().unwrap().to_owned()
    };
    assert_eq!(
        complaint("arith.addi", |module, op| module.rename_op(op, "arith.muli")),
        "line 1 of the output was 100, and is now 0"
    );
    assert_eq!(
        complaint("vector.print", Module::erase_op),
        "the output had 1 lines, and now has 0"
    );
    assert!(
        complaint("func.return", Module::erase_op).starts_with("the rewritten program is invalid")
    );
    let divide = |module: &mut Module, op| {
        module.rename_op(op, "arith.remui");
        module.remove_attr(op, "overflowFlags");
    };
    assert_eq!(
        complaint("arith.addi", divide),
        "the run ended with a return, and now ends with undefined behaviour: division by zero"
    );
}

#[test]
fn a_negative_zero_that_follows_a_zero_is_checked_too() {
    let text = "func.func @main() {
                  %zero = arith.constant 0.0 : f32
                  affine.for %i = 0 to 2 {
                    %bit = arith.index_cast %i : index to i1
                    %factor = arith.sitofp %bit : i1 to f32
                    %product = arith.mulf %factor, %zero : f32
                  }
                  return
                }";
    let module = parse(text).unwrap();
    let solution = solve(&module, Copies { passes_on: None });
    let verdict = check_solution(&module, &solution, |_, datum| datum.to_string() != "-0.0");
    assert!(verdict.unwrap_err().contains("%product is -0.0"));
}

#[test]
fn a_rewrite_may_refine_what_is_returned_but_not_change_it() {
    let returning = |op: &str| {
        parse(&format!("func.func @main() -> f32 {{ %x = {op} : f32\n return %x : f32 }}")).unwrap()
    };
    let [poison, zero, minus_zero, nan] =
        ["ub.poison", "arith.constant 0.0", "arith.constant -0.0", "arith.constant 0x7FC00000"];
    let verdict = |old, new| check_rewrite(&returning(old), |module| *module = returning(new));
    assert_eq!((verdict(poison, zero), verdict(nan, nan)), (Ok(true), Ok(false)));
    assert!(verdict(zero, poison).is_err());
    let message = verdict(zero, minus_zero).unwrap_err();
    assert!(message.starts_with("the run returned [0.0], and now returns [-0.0]"), "{message}");
}

#[test]
fn a_panic_is_a_failure_with_a_seed() {
    let rewrite =
        |module: &mut Module| assert!(first(module, "arith.select").is_none(), "a select");
    let failure = RandomPrograms::new(5..10).check_rewrite(rewrite).unwrap_err();
    assert!((5..10).contains(&failure.seed) && failure.message == "a panic: a select", "{failure}");
    assert!(failure.program.contains("arith.select") && failure.program.contains("@main"));
}

#[test]
fn variants_differ_from_their_original_and_are_valid() {
    let original = "func.func @f(%x: i32) -> i1 {
                      %c = arith.constant 2147483647 : i32
                      %y = arith.addi %x, %c : i32
                      %z = arith.cmpi slt, %x, %y : i32
                      return %z : i1
                    }";
    let mut all = String::new();
    let summary = RandomPrograms::new(0..200).variants_of([original]).check(|module| {
        all += module.source().text();
        Ok(())
    });
    assert_eq!(summary.unwrap().checked, 200);
    for change in ["127 : i8", "overflow<nsw>", "arith.subi", "cmpi uge", "%y, %x"] {
        assert!(all.contains(change), "no variant has {change}");
    }
}

#[test]
fn shrinking_leaves_alone_the_regions_and_branches_that_it_does_not_know() {
    let text = r#"func.func @f(%x: i8) {
                    %unused = arith.addi %x, %x : i8
                    scf.forall (%i) in (4) {
                      "other.keep"(%i) : (index) -> ()
                    }
                    "other.branch"()[^a, ^b] : () -> ()
                  ^a(%y: i8):
                    return
                  ^b:
                    return
                  }"#;
    let small = shrink(&parse(text).unwrap(), |module| first(module, "other.keep").is_some());
    assert!(small.contains("scf.forall") && !small.contains("arith.addi"), "{small}");
}

#[test]
fn an_invalid_original_is_a_failure() {
    let failure = RandomPrograms::new(0..1).variants_of(["func.func @f("]).check(|_| Ok(()));
    assert_eq!(failure.unwrap_err().program, "func.func @f(");
}
