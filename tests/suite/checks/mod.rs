//! The verdicts of checks: on the programs in `tests/checks`, and against the interpreter.

mod random;

use regionflow_analyses::checks::{Check, Verdict};
use regionflow_ir::Module;
use regionflow_testkit::{RandomPrograms, check_verdicts, parse};

use self::random::{check_kernel, checks_of};
use crate::ranges::programs_in;

fn summary(check: &Check) -> String {
    let text = format!("{} {}", check.kind.name(), check.verdict.name());
    match &check.sufficient[..] {
        [] => text,
        all => format!("{text} if {}", all.join(" and ")),
    }
}

#[test]
fn each_line_has_the_checks_that_it_states() {
    for (name, text) in programs_in("checks") {
        let module = parse(&text).unwrap();
        let checks = checks_of(&module);
        for (number, line) in (1..).zip(text.lines()).filter(|it| !it.1.starts_with("//")) {
            let stated = line.split_once("// CHECKS: ").map(|it| it.1);
            let own = checks.iter().filter(|it| module.op_position(it.op).unwrap().line == number);
            let own = own.filter(|it| stated.is_some() || it.verdict != Verdict::Proved);
            let found = Vec::from_iter(own.map(summary)).join(", ");
            assert_eq!(found, stated.unwrap_or_default(), "{name}:{number}");
        }
        check_verdicts(&module, &checks).unwrap();
    }
}

#[test]
fn following_the_advice_proves_the_check() {
    for text in programs_in("checks").into_values() {
        let module = parse(&text).unwrap();
        for check in checks_of(&module).iter().filter(|it| !it.sufficient.is_empty()) {
            let (mut assuming, function) =
                (module.clone(), module.enclosing_function(check.op).unwrap());
            for text in &check.sufficient {
                assuming.assume(module.read_assumption(text, &[function]).unwrap());
            }
            let mut again = checks_of(&assuming).into_iter();
            let again = again.find(|it| (it.op, it.kind) == (check.op, check.kind)).unwrap();
            assert!(again.verdict >= Verdict::Proved, "{check:?}");
        }
    }
}

fn against_runs(module: &Module) -> Result<(), String> {
    check_verdicts(module, &checks_of(module)).map(drop)
}

#[test]
fn random_programs_keep_their_verdicts() {
    RandomPrograms::new(0..100).check(against_runs).unwrap();
}

#[test]
fn near_misses_keep_their_verdicts() {
    let originals =
        ["checks", "relations"].into_iter().flat_map(|it| programs_in(it).into_values());
    RandomPrograms::new(0..300).variants_of(originals).check(against_runs).unwrap();
}

#[test]
fn random_kernels_keep_their_verdicts_and_advice() {
    let tested =
        Vec::from_iter((0..400).map(|seed| check_kernel(seed).unwrap_or_else(|it| panic!("{it}"))));
    assert!(tested.iter().filter(|it| it.failing > 0).count() > 40);
    assert!(tested.iter().filter(|it| it.proved > 0).count() > 200);
}

#[test]
fn the_referee_notices_each_wrong_verdict() {
    let module = parse(&programs_in("checks")["arithmetic.mlir"]).unwrap();
    use Verdict::*;
    for (right, wrong) in
        [(Fails, Proved), (Unproved, Proved), (Unproved, Fails), (Proved, Unreachable)]
    {
        let mut checks = checks_of(&module);
        checks.iter_mut().filter(|it| it.verdict == right).for_each(|it| it.verdict = wrong);
        assert!(check_verdicts(&module, &checks).is_err(), "{right:?} as {wrong:?}");
    }
    assert!(check_verdicts(&module, &[]).unwrap_err().contains("is not listed"));
}

/// The summaries of the checks that are not proved, for programs that the interpreter cannot finish.
fn open_checks(text: &str) -> Vec<String> {
    let checks = checks_of(&parse(text).unwrap());
    checks.iter().filter(|it| it.verdict != Verdict::Proved).map(summary).collect()
}

#[test]
fn a_call_that_never_returns_spares_later_trips() {
    let text = "
        func.func private @spin() {
          cf.br ^again
        ^again:
          cf.br ^again
        }
        func.func @f(%a: memref<100xf32>) {
          %c50 = arith.constant 50 : index
          affine.for %i = 0 to 128 {
            %0 = affine.load %a[%i] : memref<100xf32>
            %stops = arith.cmpi eq, %i, %c50 : index
            scf.if %stops { func.call @spin() : () -> () }
          }
          return
        }";
    assert_eq!(open_checks(text), ["access unproved"]);
    let trapping = text.replace("func.call @spin() : () -> ()", "llvm.intr.trap");
    assert_eq!(open_checks(&trapping), ["access unproved"]);
}

#[test]
fn only_its_own_assertion_may_end_the_loop_of_a_check_that_fails() {
    let text = r#"
        func.func @f(%a: memref<100xf32>, %other: i1) {
          %c120 = arith.constant 120 : index
          affine.for %i = 0 to 128 {
            %0 = affine.load %a[%i] : memref<100xf32>
            %below = arith.cmpi slt, %i, %c120 : index
            cf.assert %below, "below"
            // MORE
          }
          return
        }"#;
    assert_eq!(open_checks(text), ["access unproved", "assertion fails"]);
    let with_another = text.replace("// MORE", r#"cf.assert %other, "other""#);
    assert_eq!(
        open_checks(&with_another),
        ["access unproved", "assertion unproved", "assertion unproved"]
    );
    let after_trap = text.replace("cf.assert", r#""llvm.intr.trap"() : () -> ()  cf.assert"#);
    assert_eq!(open_checks(&after_trap), ["access unproved", "assertion unproved"]);
}

#[test]
fn a_check_fails_in_each_case_of_a_wide_switch() {
    let case = |k| format!("case {k} {{ %0 = memref.load %a[%i] : memref<100xf32> scf.yield }}\n");
    let cases = String::from_iter((0..300).map(case));
    let text = format!(
        "func.func @f(%a: memref<100xf32>, %which: index) {{
           affine.for %i = 0 to 128 {{ scf.index_switch %which {cases} default {{ scf.yield }} }}
           return
         }}"
    );
    assert_eq!(open_checks(&text), ["access fails"; 300]);
}

#[test]
fn a_promised_sign_behind_an_index_is_checked() {
    let text = "
        func.func @f(%a: memref<128xf32>, %x: i8) {
          %wide = llvm.zext nneg %x : i8 to i64
          %i = arith.index_cast %wide : i64 to index
          %0 = memref.load %a[%i] : memref<128xf32>
          return
        }";
    assert_eq!(open_checks(text), ["overflow unproved if %x >= 0"]);
}

#[test]
fn an_easy_check_is_proved_after_many_hard_ones() {
    let mut text = String::from("func.func @f(%a: memref<?xf32>, %v0: i32) {\n");
    for k in 1..200 {
        let (last, half) = (k - 1, k / 2);
        text += &format!(
            "%v{k} = \"x.value\"() : () -> i32
             %s{k} = arith.addi %v{last}, %v{half} overflow<nsw> : i32
             %t{k} = arith.cmpi slt, %s{k}, %v{k} : i32
             cf.assert %t{k}, \"ordered\"\n"
        );
    }
    text += "%c0 = arith.constant 0 : index
        %n = memref.dim %a, %c0 : memref<?xf32>
        affine.for %i = 1 to %n { %0 = affine.load %a[%i - 1] : memref<?xf32> }
        return }";
    assert!(open_checks(&text).iter().all(|it| !it.starts_with("access")));
}
