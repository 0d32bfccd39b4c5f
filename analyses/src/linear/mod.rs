//! Linear relations between integers and sizes, proved on demand.
//!
//! A range cannot say that `i + j < n`. The [`Prover`] supposes the opposite, gathers what holds
//! at that point, and looks for a contradiction:
//!
//! ```text
//! for i in 0..n step 32            n <= i + j             supposed
//!   for j in 0..min(32, n - i)     j < min(32, n - i)     the bound of the loop
//!     check i + j < n              min(32, n - i) <= n - i    by definition
//!                                  ─────────────────────
//!                                  0 < 0
//! ```
//!
//! Each answer comes with a [`Proof`]. Where it finds none within its budget, it answers unknown.

mod assumed;
mod atoms;
mod budget;
mod calls;
mod candidates;
mod check;
mod claim;
mod edges;
mod facts;
mod function;
mod goal;
mod inquiry;
mod invariants;
mod poison;
mod proof;
mod questions;
mod reasoner;
mod search;
mod sum;
mod terms;
mod text;
mod trips;

use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::Arc;

use regionflow_framework::control::{ControlGraph, EdgeId, SegmentId, UnitId};
use regionflow_framework::{
    FactTable, Lemma, Op, Predicate, Program, Solution, SparseForward, Value,
};
use rustc_hash::FxHashMap;

pub use regionflow_framework::Quantity;

pub(crate) use self::atoms::Reading;
pub(crate) use self::budget::leads_to_trap;
pub(crate) use self::goal::{Goal, Number};
pub(crate) use self::inquiry::{Inquiry, Place};
pub use self::proof::Proof;
pub(crate) use self::trips::End;

use self::atoms::Symbol;
use self::function::{Function, Known};
use self::reasoner::Reasoner;
use self::search::Fuel;
use self::sum::Sum;
use self::terms::{compared, reading_for};
use crate::IntRange;
use crate::contents::Contents;

/// A fact that includes a range, which is what the [`Prover`] starts from.
pub trait HasRange {
    /// The range.
    fn range(&self) -> &IntRange;
}

impl HasRange for IntRange {
    fn range(&self) -> &IntRange {
        self
    }
}

impl<A: HasRange, B> HasRange for (A, B) {
    fn range(&self) -> &IntRange {
        self.0.range()
    }
}

/// A table of facts, and the way to the range in each.
struct Ranged<'a, 'f, F> {
    facts: FactTable<'f, F>,
    range: &'a dyn Fn(&'f F) -> &'f IntRange,
    contents: Option<Arc<Contents>>,
}

impl<'a, 'f, F> Ranged<'a, 'f, F> {
    fn new(facts: FactTable<'f, F>, range: &'a dyn Fn(&'f F) -> &'f IntRange) -> Rc<Self> {
        Rc::new(Self { facts, range, contents: facts.shared() })
    }
}

impl<F> Known for Ranged<'_, '_, F> {
    fn range(&self, value: Value) -> Option<&IntRange> {
        self.facts.fact(value).map(self.range)
    }

    fn range_at(&self, op: Op, operand: usize) -> Option<&IntRange> {
        self.facts.fact_at(op, operand).map(self.range)
    }

    fn reaches(&self, unit: UnitId, segment: SegmentId) -> bool {
        self.facts.reachability().reaches_segment(unit, segment)
    }

    fn takes(&self, unit: UnitId, edge: EdgeId) -> bool {
        self.facts.reachability().takes_edge(unit, edge)
    }

    fn contents(&self) -> Option<&Contents> {
        self.contents.as_deref()
    }
}

/// All that relations add to the ranges of one function, within a budget in proportion to its size.
pub(crate) fn lemmas<'f, F>(
    program: &dyn Program,
    unit: UnitId,
    facts: FactTable<'f, F>,
    range: &dyn Fn(&'f F) -> &'f IntRange,
) -> Vec<Lemma> {
    let graph = facts.reachability().graph();
    let allowance = budget::allowance(program, graph, &graph[unit]);
    let edges = budget::checking_edges(&graph[unit]);
    if allowance == 0 && edges.is_empty() {
        return Vec::new();
    }
    let function = Function::new(program, graph, Ranged::new(facts, range), unit);
    let checks = function.conditions_behind(&edges);
    if allowance == 0 && checks.is_empty() {
        return Vec::new();
    }
    Reasoner::new(function).lemmas(&checks, Fuel(allowance))
}

/// A comparison that the [`Prover`] decided.
#[derive(Clone, Debug)]
pub struct Answer {
    /// Whether it is always true, or always false.
    pub holds: bool,
    /// Why.
    pub proof: Proof,
}

/// Answers questions about how integers and sizes compare at an op.
///
/// An answer covers every run without undefined behaviour that gets to the op, unless one of the
/// two sides is poison. A prover remembers its work on each function, so keep one for all questions.
pub struct Prover<'a> {
    program: &'a dyn Program,
    graph: &'a ControlGraph,
    known: Rc<dyn Known + 'a>,
    functions: FxHashMap<UnitId, Reasoner<'a>>,
}

impl<'a> Prover<'a> {
    /// A prover that starts from the ranges in `solution`.
    pub fn new<A: SparseForward<Fact: HasRange>>(solution: &'a Solution<'_, A>) -> Self {
        let (program, graph) = (solution.program(), solution.reachability().graph());
        let known = Ranged::new(solution.table(), &HasRange::range);
        Self { program, graph, known, functions: FxHashMap::default() }
    }

    /// Whether `left predicate right` holds whenever `at` runs, or never does.
    ///
    /// The sides are compared as numbers, so their widths may differ. `Eq` and `Ne` read them as
    /// signed. It is `None` if neither is proved, or if a side is not defined on the way to `at`.
    pub fn compare(
        &mut self,
        at: Op,
        left: impl Into<Quantity>,
        predicate: Predicate,
        right: impl Into<Quantity>,
    ) -> Option<Answer> {
        let reading = reading_for(predicate).unwrap_or(Reading::Signed);
        let (reasoner, segment, [left, right]) =
            self.pose(at, [left.into(), right.into()], reading)?;
        [(true, predicate.negated()), (false, predicate)].into_iter().find_map(
            |(holds, opposite)| {
                let proof = reasoner.refute(segment, compared(&left, opposite, &right)?, &[])?;
                Some(Answer { holds, proof })
            },
        )
    }

    /// Bounds on `left - right` whenever `at` runs, with both read as signed and no wrapping.
    ///
    /// It is `None` if a side is no integer, or is not defined on the way to `at`.
    pub fn difference(
        &mut self,
        at: Op,
        left: impl Into<Quantity>,
        right: impl Into<Quantity>,
    ) -> Option<RangeInclusive<i128>> {
        let (reasoner, segment, [left, right]) =
            self.pose(at, [left.into(), right.into()], Reading::Signed)?;
        let gap = left.minus(&right)?;
        let mut known = reasoner.terms.atoms.interval(&gap)?;
        known.max = reasoner.maximum(segment, &gap, known).map_or(known.max, |it| it.0);
        known.min = reasoner.minimum(segment, &gap, known).map_or(known.min, |it| it.0);
        Some(known.min..=known.max)
    }

    fn pose(
        &mut self,
        at: Op,
        sides: [Quantity; 2],
        reading: Reading,
    ) -> Option<(&mut Reasoner<'a>, SegmentId, [Sum; 2])> {
        let position = self.graph.position(at)?;
        let reasoner = self.functions.entry(position.unit).or_insert_with(|| {
            Reasoner::new(Function::new(
                self.program,
                self.graph,
                self.known.clone(),
                position.unit,
            ))
        });
        reasoner.fuel = Fuel(budget::PER_QUESTION);
        reasoner.position = position.index;
        let function = &reasoner.terms.function;
        let symbols = sides.map(|side| match side {
            Quantity::Value(value) => Some(Symbol::Value(value)),
            Quantity::Size(of, dimension) => Some(Symbol::Size(of, dimension)),
            Quantity::Constant(_) => None,
        });
        let mut values = symbols.iter().flatten().filter_map(|it| it.value());
        let is_sound = function.is_ordered(position.segment)
            && values.all(|value| function.is_visible(value, position.segment))
            && function.is_steady(symbols.into_iter().flatten());
        is_sound.then_some(())?;
        let mut sum = |side: usize| reasoner.terms.quantity(sides[side], reading);
        let sums = [sum(0)?, sum(1)?];
        Some((reasoner, position.segment, sums))
    }
}
