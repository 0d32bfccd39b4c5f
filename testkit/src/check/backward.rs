//! Checks a sparse backward analysis by experiment: flip one bit of a value, and see what changes.
//!
//! That needs no model of how branches, regions, calls and memory carry a value to its uses, so it
//! shares none with the solver.

use fastrand::Rng;
use num_bigint::BigInt;
use regionflow_framework::{BackwardSolution, Program, SparseBackward};
use regionflow_ir::{Module, Op, Value, ValueDef};
use rustc_hash::{FxHashMap, FxHashSet};

use super::place;
use super::runs::{call_text, runs};
use crate::{Datum, Ending, Observer, Run};

/// In how many runs each value has a bit flipped.
const TRIES: u8 = 2;

/// What came of flipping one bit of one value, once in a run.
#[derive(Clone)]
#[non_exhaustive]
pub struct Influence<'m> {
    /// The module that ran.
    pub module: &'m Module,
    /// The value, which is an integer.
    pub value: Value,
    /// The bit, counted from the lowest.
    pub bit: u32,
    /// Each op that then read something else, with the operand's position, in the order of the run.
    /// It stops where the run takes another path.
    pub uses: Vec<(Op, usize)>,
    /// Whether the run printed, returned or ended otherwise, without undefined behaviour.
    pub is_observable: bool,
}

/// Checks the result of a sparse backward analysis against runs of `module`.
///
/// For each integer value but a loop's counter, this runs the program again with one bit flipped, and
/// `allows` says whether the value's fact allows that [`Influence`]. Each value that a run defines
/// must have a fact, and the result must pass the fixpoint checker.
pub fn check_backward<A: SparseBackward>(
    module: &Module,
    solution: &BackwardSolution<'_, A>,
    mut allows: impl FnMut(&A::Fact, &Influence<'_>) -> bool,
) -> Result<(), String> {
    let (name, mut rng) = (solution.analysis().name(), Rng::with_seed(0));
    let mut tries = FxHashMap::<Value, u8>::default();
    for (function, interpreter) in runs(module) {
        let mut original = Original::default();
        let run = interpreter.observe(&mut original);
        let interpreter = interpreter.fuel(2 * run.steps + 100);
        let unsound = |value, complaint: String| {
            let arguments = original.definitions[..original.arguments].iter();
            let call = call_text(module, function, arguments.map(|(_, datum)| datum));
            let value = Program::value_name(module, value);
            format!("{name} is unsound: in the run of {call}, {value} {complaint}")
        };
        let mut order = Vec::from_iter(original.definitions.iter().enumerate());
        rng.shuffle(&mut order);
        let mut seen = FxHashSet::default();
        for (definition, &(value, ref datum)) in order {
            let Some(fact) = solution.fact(value) else {
                return Err(unsound(value, format!("is {datum}, but is called unreached")));
            };
            let (Datum::Int(number), tried) = (datum, tries.entry(value).or_default()) else {
                continue;
            };
            if *tried == TRIES
                || number.width() == 0
                || is_counter(module, value)
                || !seen.insert(value)
            {
                continue;
            }
            *tried += 1;
            let bit = rng.u32(..number.width());
            let flipped = Datum::int(number.width(), number.unsigned() ^ (BigInt::from(1) << bit));
            let mut altered = Altered {
                countdown: Some(definition),
                flipped,
                expected: &original.events,
                reads: &[],
                uses: Vec::new(),
            };
            let is_observable = ends_otherwise(&run, &interpreter.observe(&mut altered));
            let mut distinct = FxHashSet::default();
            altered.uses.retain(|&each| distinct.insert(each));
            let influence = Influence { module, value, bit, uses: altered.uses, is_observable };
            if !allows(fact, &influence) {
                let (fact, effect) = (solution.describe(value), influence.text());
                return Err(unsound(value, format!("has the fact {fact}, but {effect}")));
            }
        }
    }
    solution.check().map_err(|violation| format!("{name} is at no fixpoint: {violation}"))
}

impl Influence<'_> {
    fn text(&self) -> String {
        let uses =
            self.uses.iter().map(|&(op, at)| format!("operand {at} of {}", place(self.module, op)));
        let outcome = self.is_observable.then(|| "the outcome".to_owned());
        let changed = Vec::from_iter(outcome.into_iter().chain(uses));
        let changed = if changed.is_empty() { "nothing".to_owned() } else { changed.join(", ") };
        format!("flipping its bit {} changes {changed}", self.bit)
    }
}

/// The interpreter keeps a loop's progress in its counters, so flipping one would change the trips.
fn is_counter(module: &Module, value: Value) -> bool {
    let ValueDef::Argument(block, position) = module.value_def(value) else { return false };
    match module.block_op(block).map_or("", |op| module.op_name(op)) {
        "scf.for" | "affine.for" => position == 0,
        name => matches!(name, "scf.parallel" | "scf.forall" | "affine.parallel"),
    }
}

fn ends_otherwise(original: &Run, altered: &Run) -> bool {
    let is_different = match (&original.ending, &altered.ending) {
        (Ending::Returned(old), Ending::Returned(new)) => old.iter().zip(new).any(differ),
        (old, new) => old != new,
    };
    original.ending.is_defined()
        && altered.ending.is_defined()
        && (is_different || original.output != altered.output)
}

/// Poison may stand for anything.
fn differ((old, new): (&Datum, &Datum)) -> bool {
    old.elements().iter().zip(new.elements()).any(|pair| match pair {
        (Datum::Poison(_), _) | (_, Datum::Poison(_)) => false,
        (old, new) => old != new,
    })
}

/// An op that starts, and the operands that it reads.
struct Event {
    op: Op,
    reads: Vec<(usize, Datum)>,
}

/// Records the run as it is.
#[derive(Default)]
struct Original {
    events: Vec<Event>,
    definitions: Vec<(Value, Datum)>,
    /// How many of the definitions are the arguments of the run.
    arguments: usize,
}

impl Observer for Original {
    fn op(&mut self, op: Op) {
        self.events.push(Event { op, reads: Vec::new() });
    }

    fn used(&mut self, _: Op, operand: usize, datum: &Datum) {
        self.events.last_mut().expect("an op has started").reads.push((operand, datum.clone()));
    }

    fn defined(&mut self, value: Value, datum: &Datum) {
        self.arguments += usize::from(self.events.is_empty());
        self.definitions.push((value, datum.clone()));
    }
}

/// Alters one definition, and compares the run with the original for as long as they share a path.
struct Altered<'a> {
    /// How many definitions come before the one to alter.
    countdown: Option<usize>,
    flipped: Datum,
    /// The original's events that are still to come. None are once the paths part.
    expected: &'a [Event],
    /// What the original read for the op that is running.
    reads: &'a [(usize, Datum)],
    uses: Vec<(Op, usize)>,
}

impl Observer for Altered<'_> {
    fn op(&mut self, op: Op) {
        (self.reads, self.expected) = match self.expected {
            [event, rest @ ..] if event.op == op => (&event.reads[..], rest),
            _ => Default::default(),
        };
    }

    fn used(&mut self, op: Op, operand: usize, datum: &Datum) {
        if self.reads.iter().any(|(at, old)| *at == operand && differ((old, datum))) {
            self.uses.push((op, operand));
        }
    }

    fn alter(&mut self, _: Value, datum: &mut Datum) {
        if self.countdown == Some(0) {
            datum.clone_from(&self.flipped);
        }
        self.countdown = self.countdown.and_then(|count| count.checked_sub(1));
    }
}
