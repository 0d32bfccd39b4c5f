//! Programs that state their true bounds, which the range analysis must find exactly.
//!
//! In `tests/ranges`, `"expect.range"` gives the least and the greatest signed value that its
//! operand has there in any run, and `"expect.unreachable"` marks code that no run gets to.
//! `tests/shaped` does the same for ops that the interpreter does not run, as on tensors or a GPU.

use std::collections::BTreeMap;
use std::fs::{self, DirEntry};
use std::path::Path;

use regionflow_analyses::{Alone, Constants, Domain, IntRange, Ranges};
use regionflow_framework::{Int, Op, Solution, Solver, SparseForward};
use regionflow_ir::Module;

type SignedBounds = Option<(i64, i64)>;

/// The name and the text of each file in a folder of `tests`, in the order of their names.
pub fn programs_in(folder: &str) -> BTreeMap<String, String> {
    let folder =
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(folder)).unwrap();
    let read = |entry: DirEntry| {
        (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap())
    };
    folder.map(Result::unwrap).map(read).collect()
}

/// Each probe, with the bounds that it states.
fn probes(module: &Module) -> impl Iterator<Item = (Op, SignedBounds)> {
    module.preorder(module.root()).filter_map(|op| {
        let number = |name| module.attr(op, name).and_then(|attr| module.as_i64(attr)).unwrap();
        match module.op_name(op) {
            "expect.range" => Some((op, Some((number("smin"), number("smax"))))),
            "expect.unreachable" => Some((op, None)),
            _ => None,
        }
    })
}

/// Calls `judge` with each probe of each case, and fails with all its complaints at once.
fn judge_cases<A: SparseForward + Copy>(
    analysis: A,
    judge: impl Fn(&Solution<'_, A>, Op, SignedBounds) -> Result<(), String>,
) {
    let (mut faults, mut count) = (Vec::new(), 0);
    for (name, text) in ["ranges", "shaped"].into_iter().flat_map(programs_in) {
        let module = Module::parse(&text);
        let Ok(module) = module.map_err(|error| faults.push(format!("{name}: {error}"))) else {
            continue;
        };
        let solution = Solver::new(&module).solve(analysis);
        faults.extend(solution.check().err().map(|violation| format!("{name}: {violation}")));
        faults.extend(solution.diagnostics().iter().map(|each| format!("{name}: {each}")));
        for (op, truth) in probes(&module) {
            count += 1;
            if let Err(found) = judge(&solution, op, truth) {
                let line = module.op_position(op).unwrap().line;
                faults.push(format!("{name}:{line}: is {truth:?}, found {found}"));
            }
        }
    }
    assert!(count > 0 && faults.is_empty(), "{}", faults.join("\n"));
}

fn signed_bounds(fact: &IntRange) -> SignedBounds {
    let bounds = fact.bounds()?;
    bounds.smin.to_i64().zip(bounds.smax.to_i64())
}

/// Whether `fact` allows both ends of the truth.
fn allows(fact: Option<&IntRange>, truth: SignedBounds) -> Result<(), String> {
    let has = |end| {
        let int = |fact: &IntRange| Int::from_i64(fact.width().unwrap(), end);
        fact.is_some_and(|fact| fact.contains(&int(fact)))
    };
    truth.is_none_or(|(low, high)| has(low) && has(high)).then_some(()).ok_or(format!("{fact:?}"))
}

#[test]
fn ranges_are_exact() {
    judge_cases(Ranges, |solution, op, truth| {
        let fact = solution.fact_at(op, 0);
        let is_exact = fact.and_then(signed_bounds) == truth
            && solution.reachability().reaches_op(op) == truth.is_some();
        is_exact.then_some(()).ok_or(format!("{fact:?}"))
    });
}

#[test]
fn each_domain_alone_is_sound() {
    for domain in Domain::ALL {
        judge_cases(Alone(domain), |solution, op, truth| {
            allows(solution.fact_at(op, 0).map(|fact| &**fact), truth)
        });
    }
}

#[test]
fn constants_are_sound() {
    judge_cases(Constants, |solution, op, truth| match (solution.fact_at(op, 0), truth) {
        (Some(fact), _) if fact.int().is_none() => Ok(()),
        (fact, _) => allows(fact.and_then(|fact| fact.int()).map(IntRange::from).as_ref(), truth),
    });
}

#[test]
fn a_domain_alone_starts_from_what_is_stated() {
    let text =
        "llvm.func @f(%a: i32 {llvm.range = #llvm.constant_range<i32, 2, 10>}) { llvm.return }";
    let module = Module::parse(text).unwrap();
    let function = module.find_symbol(module.root(), "f").unwrap();
    let argument = module.arguments(module.entry_block(module.regions(function)[0]).unwrap())[0];
    assert_eq!(
        regionflow::solve(&module, Alone(Domain::SignedBounds)).describe(argument),
        "[2, 9]"
    );
}
