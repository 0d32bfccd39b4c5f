//! Looking for a bound on an argument that would prove a check.
//!
//! The candidates are the arguments, their sizes and the launch ids that the goals are computed from.
//! Each guess is put to the ranges and the prover, and must leave the op reachable.

use regionflow_framework::Predicate::{Eq, Ne, Sge, Sle, Slt};
use regionflow_framework::control::Unit;
use regionflow_framework::{
    Assumed, Bounds, Counter, Formula, Meaning, Op, Predicate, Property, Quantity, Value,
};

use super::Kind;
use super::estimate::{Definition, Estimate, Facts};
use super::judge::Judge;
use super::needs::Need;
use super::supposed::Supposed;
use crate::IntRange;
use crate::linear::{Goal, Inquiry, Number, Place, Reading};

/// How many values are searched for candidates.
const REACH: usize = 96;
const MAX_CANDIDATES: usize = 8;
/// A smaller bound on a factor only says that there should be no product.
const LEAST_USEFUL: i64 = 2;
/// A smaller bound on one value is worse advice than a bound on several.
const ROOMY: i64 = 8;

fn compares(subject: Quantity, predicate: Predicate, other: impl Into<Quantity>) -> Assumed {
    Assumed { subject, property: Property::Compares(predicate, other.into()) }
}

impl Judge<'_, '_> {
    /// Assumptions under which all of `open` would hold, or none.
    pub(super) fn advice(&mut self, need: &Need, open: &[&Goal]) -> Vec<Assumed> {
        let facts = self.facts;
        let (candidates, steps) = facts.candidates(need.place.op, open);
        let mut search = Search { facts, inquiry: self.refilled(), place: need.place, open };
        let each = || candidates.iter().copied();
        let mut guesses = Vec::new();
        for (predicate, number) in open.iter().flat_map(|goal| equations(goal)) {
            guesses.extend(each().map(|it| compares(it, predicate, number)));
        }
        if matches!(need.kind, Kind::Access | Kind::Assertion) {
            let pairs = each().flat_map(|a| each().filter(move |&b| a != b).map(move |b| (a, b)));
            for predicate in [Sle, Slt, Eq] {
                guesses.extend(pairs.clone().map(|(a, b)| compares(a, predicate, b)));
            }
            for &modulus in &steps {
                let property = Property::Congruent { modulus, residue: 0 };
                guesses.extend(each().map(|subject| Assumed { subject, property }));
            }
        }
        (guesses.into_iter().find_map(|guess| search.with_sign(guess)))
            .or_else(|| each().find_map(|it| search.upper_bound(&[it], ROOMY)))
            .or_else(|| each().find_map(|it| search.lower_bound(it)))
            .or_else(|| search.upper_bound(&candidates, ROOMY))
            .or_else(|| each().find_map(|it| search.upper_bound(&[it], LEAST_USEFUL)))
            .unwrap_or_default()
    }
}

/// The numbers that `goal` wants something to equal, or to differ from.
fn equations(goal: &Goal) -> Vec<(Predicate, i64)> {
    match goal {
        Goal::Compares(_, predicate @ (Eq | Ne), Number::Constant(number)) => {
            number.try_into().into_iter().map(|number| (*predicate, number)).collect()
        }
        Goal::All(parts) | Goal::Any(parts) => parts.iter().flat_map(equations).collect(),
        _ => Vec::new(),
    }
}

struct Search<'s, 'a> {
    facts: &'s Facts<'a>,
    inquiry: &'s mut Inquiry<'a>,
    place: Place,
    open: &'s [&'s Goal],
}

impl Search<'_, '_> {
    fn proves(&mut self, given: &[Assumed]) -> bool {
        let supposed = Supposed::new(self.facts, given);
        let holds = self.inquiry.budget > 0
            && self.open.iter().all(|goal| {
                supposed.truth(self.facts, self.place.op, goal) == Some(true)
                    || supposed.is_empty()
                    || self.inquiry.shows(self.place, goal, true, given)
            });
        self.inquiry.budget = self.inquiry.budget.saturating_sub(1 + supposed.work());
        holds
    }

    /// Whether `given` proves the goals, and not just by keeping every run away from them or by
    /// making an operand poison. Their opposites would then follow too.
    fn accepts(&mut self, given: &[Assumed]) -> bool {
        let (supposed, place) = (Supposed::new(self.facts, given), self.place);
        let Some(at) = self.facts.graph.position(place.at) else { return false };
        self.proves(given)
            && self.open.iter().all(|goal| {
                supposed.truth(self.facts, place.op, goal) != Some(false)
                    && !self.inquiry.shows(place, goal, false, given)
            })
            && !supposed.is_empty()
            && !self.inquiry.rules_out(at.segment, given)
            // A question that runs out of rows rules nothing out.
            && self.inquiry.budget > 0
    }

    /// `guess`, with a lower bound of zero on its subject if it is an upper bound that needs one.
    fn with_sign(&mut self, guess: Assumed) -> Option<Vec<Assumed>> {
        let (min, max) = self.ends(guess.subject);
        let needs_sign = match guess.property {
            Property::Compares(_, Quantity::Constant(it)) if !(min..=max).contains(&it) => {
                return None;
            }
            Property::Congruent { modulus, .. } if modulus > max => return None,
            property => min < 0 && matches!(property, Property::Compares(Sle | Slt, _)),
        };
        let sign = needs_sign.then(|| compares(guess.subject, Sge, 0));
        let all = Vec::from_iter(sign.into_iter().chain([guess]));
        self.accepts(&all).then(|| self.pruned(all))
    }

    fn pruned(&mut self, mut given: Vec<Assumed>) -> Vec<Assumed> {
        for position in (0..given.len()).rev() {
            let dropped = given.remove(position);
            if !self.proves(&given) {
                given.insert(position, dropped);
            }
        }
        given
    }

    fn ends(&self, quantity: Quantity) -> (i64, i64) {
        let bounds = match quantity {
            Quantity::Value(value) => self.facts.value(value).and_then(IntRange::bounds),
            _ => Some(Bounds::non_negative(self.facts.program.size_width())),
        };
        let ends = bounds.and_then(|it| it.smin.to_i64().zip(it.smax.to_i64()));
        ends.unwrap_or((i64::MIN, i64::MAX))
    }

    /// The last number from `good` towards `bad` whose guess proves the goals.
    fn furthest(
        &mut self,
        mut good: i64,
        mut bad: i64,
        guess: impl Fn(i64) -> Vec<Assumed>,
    ) -> Option<i64> {
        self.proves(&guess(good)).then_some(())?;
        while good.abs_diff(bad) > 1 {
            let middle = good.midpoint(bad);
            *if self.proves(&guess(middle)) { &mut good } else { &mut bad } = middle;
        }
        Some(good)
    }

    /// The greatest bound, of at least `least`, that does if all of `subjects` keep to it.
    fn upper_bound(&mut self, subjects: &[Quantity], least: i64) -> Option<Vec<Assumed>> {
        let ends = Vec::from_iter(subjects.iter().map(|&it| (it, self.ends(it))));
        let guess = |limit: i64| {
            let bounds = ends.iter().flat_map(|&(subject, (min, max))| {
                let lower = (min < 0).then(|| compares(subject, Sge, 0));
                lower.into_iter().chain((limit < max).then(|| compares(subject, Sle, limit)))
            });
            bounds.collect()
        };
        let start = ends.iter().map(|it| it.1.0).max()?.max(least);
        let end = ends.iter().map(|it| it.1.1).max().filter(|&end| start < end)?;
        let given: Vec<_> = guess(self.furthest(start, end, guess)?);
        let given = self.accepts(&given).then(|| self.pruned(given))?;
        // Those that take no part may have held the bound down.
        let mut needed = Vec::from_iter(given.iter().map(|it| it.subject));
        needed.dedup();
        (needed.len() < subjects.len())
            .then(|| self.upper_bound(&needed, least))
            .flatten()
            .or(Some(given))
    }

    fn lower_bound(&mut self, subject: Quantity) -> Option<Vec<Assumed>> {
        let (min, max) = self.ends(subject);
        let guess = |limit| vec![compares(subject, Sge, limit)];
        // A bound that leaves only huge numbers helps nobody.
        let start = Some(max / 4).filter(|&start| min < start)?;
        let given = guess(self.furthest(start, min, guess)?);
        self.accepts(&given).then_some(given)
    }
}

impl Facts<'_> {
    /// The values that a formula or a value names at `op`, buffers included.
    pub(super) fn values_in(&self, op: Op, leaf: &Number) -> Vec<Value> {
        let (mut pending, mut found) = match leaf {
            Number::Formula(formula, _) => (vec![formula], Vec::new()),
            &Number::Value(value, _) => return vec![value],
            _ => return Vec::new(),
        };
        while let Some(formula) = pending.pop() {
            match formula {
                &Formula::Operand(at) | &Formula::Size { operand: at, .. } => {
                    found.extend(self.program.operands(op).get(at))
                }
                Formula::Apply { operands, .. } => pending.extend(operands.iter().rev()),
                _ => {}
            }
        }
        found
    }

    /// The loop whose counter `value` is, and the counter's bounds.
    pub(super) fn counter(&self, value: Value) -> Option<(Op, &Counter)> {
        let Definition::Parameter(id, segment, _) = self.definition(value)? else { return None };
        let op = self.graph[id].op_entering(segment)?;
        Some((
            op,
            self.graph[id].counted_loop(op)?.counters.iter().find(|it| it.variable == value)?,
        ))
    }

    /// What a user could bound that `goals` depend on, nearest first, and the steps of loops on the way.
    fn candidates(&self, op: Op, goals: &[&Goal]) -> (Vec<Quantity>, Vec<i64>) {
        let program = self.program;
        let leaves = goals.iter().flat_map(|goal| goal.leaves());
        let mut seen = Vec::from_iter(leaves.flat_map(|leaf| self.values_in(op, &leaf)));
        let (mut found, mut steps, mut next) = (Vec::new(), Vec::new(), 0);
        while let Some(&value) = seen.get(next).filter(|_| next < REACH) {
            next += 1;
            let is_integer =
                program.value_type(value).width().is_some_and(|it| (2..=64).contains(&it));
            let shape = program.shape(value).unwrap_or_default();
            let is_open = self.value(value).is_some_and(|it| it.constant().is_none());
            let own = (is_integer && is_open && shape.is_empty()).then_some(Quantity::Value(value));
            let sources = match self.definition(value) {
                _ if let Some((op, counter)) = self.counter(value) => {
                    let step = self.range(op, &counter.step).and_then(|it| it.constant()?.to_i64());
                    steps.extend(step.filter(|step| *step > 1 && !steps.contains(step)));
                    let bounds = [&counter.upper, &counter.lower, &counter.step];
                    let bounds = bounds.map(|it| Number::read(it, Reading::Signed));
                    bounds.iter().flat_map(|it| self.values_in(op, it)).collect()
                }
                Some(Definition::Parameter(_, Unit::ENTRY, _)) => {
                    let dynamic = (0..shape.len()).filter(|&it| shape[it].is_none());
                    found
                        .extend(own.into_iter().chain(dynamic.map(|it| Quantity::Size(value, it))));
                    Vec::new()
                }
                Some(Definition::Parameter(unit, segment, at)) => {
                    self.inputs(unit, segment, at).take(REACH).collect()
                }
                Some(Definition::Result(op, result)) => match program.meaning(op, result) {
                    Meaning::Within(_) => {
                        found.extend(own);
                        Vec::new()
                    }
                    Meaning::Unknown if shape.is_empty() => Vec::new(),
                    _ => program.operands(op).to_vec(),
                },
                None => Vec::new(),
            };
            for source in sources.into_iter().take(REACH) {
                seen.extend((!seen.contains(&source)).then_some(source));
            }
        }
        let mut distinct = Vec::new();
        found.into_iter().for_each(|it| distinct.extend((!distinct.contains(&it)).then_some(it)));
        distinct.truncate(MAX_CANDIDATES);
        (distinct, steps)
    }
}
