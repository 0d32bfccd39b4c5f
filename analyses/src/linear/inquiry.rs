//! The questions that checks ask about one function.

use std::sync::Arc;

use regionflow_framework::control::{SegmentId, UnitId};
use regionflow_framework::{Assumed, IntOp, Op};

use super::atoms::{Symbol, Symbols};
use super::budget::{self, PER_QUESTION};
use super::claim::Claim;
use super::function::{Function, PlacedOp, interval};
use super::goal::{Goal, Number};
use super::proof::{Fact, Reason};
use super::reasoner::Reasoner;
use super::search::Fuel;
use super::sum::Sum;
use super::terms::compared;
use super::trips::Paths;
use super::{Prover, Reading};

/// How many of the guards that lead to an op are tried for a contradiction.
const GUARDS_TRIED: usize = 8;
/// How many of the segments that dominate an op are looked at.
const REACH: usize = 256;

/// Where a goal is asked.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    /// The op whose operands the goal names.
    pub op: Op,
    /// The op before which it is to hold: the same, or one inside it.
    pub at: Op,
}

/// A prover for one function, whose questions share a budget.
pub(crate) struct Inquiry<'a> {
    pub(super) reasoner: Reasoner<'a>,
    pub(super) paths: Paths,
    /// The rows that are left.
    pub budget: usize,
}

impl<'a> Prover<'a> {
    /// Whether `unit` is a kernel, or part of a program that is small enough for any question.
    pub(crate) fn is_worth_asking(&self, unit: UnitId) -> bool {
        budget::allowance(self.program, self.graph, &self.graph[unit]) > 0
    }

    pub(crate) fn inquiry(&self, unit: UnitId) -> Inquiry<'a> {
        let function = Function::new(self.program, self.graph, self.known.clone(), unit);
        Inquiry { reasoner: Reasoner::new(function), paths: Paths::default(), budget: 0 }
    }
}

/// That a goal has some truth, as the search takes it.
pub(super) struct Posed {
    pub segment: SegmentId,
    pub claim: Claim,
    /// The ranges of what it names.
    pub beside: Vec<Arc<Fact>>,
}

impl Inquiry<'_> {
    /// Whether `goal` has this truth at `place`, in all runs that satisfy `given`.
    pub fn shows(&mut self, place: Place, goal: &Goal, truth: bool, given: &[Assumed]) -> bool {
        self.pose(place, goal, !truth).is_some_and(|mut posed| {
            posed.beside.extend(given.iter().filter_map(|it| self.reasoner.terms.assumed(it)));
            self.refutes(posed.segment, posed.claim, &posed.beside)
        })
    }

    /// Whether `given` cannot all hold in `segment`.
    pub fn rules_out(&mut self, segment: SegmentId, given: &[Assumed]) -> bool {
        let terms = &mut self.reasoner.terms;
        let facts: Vec<_> = given.iter().filter_map(|it| terms.assumed(it)).collect();
        terms.function.is_ordered(segment) && self.refutes(segment, true.into(), &facts)
    }

    /// Whether the guards on the way to `segment` contradict each other.
    pub fn is_dead(&mut self, segment: SegmentId) -> bool {
        let function = &self.reasoner.terms.function;
        let edges =
            function.dominating_edges(segment).take(REACH).filter_map(|it| it.1).take(GUARDS_TRIED);
        Vec::from_iter(edges).into_iter().any(|edge| {
            let terms = &mut self.reasoner.terms;
            let (from, guard) = (terms.function.unit.edges()[edge].from, terms.guard(edge));
            guard.as_constant().is_none() && self.refutes(from, guard, &[])
        })
    }

    pub(super) fn refutes(&mut self, at: SegmentId, claim: Claim, beside: &[Arc<Fact>]) -> bool {
        let allowed = self.budget.min(PER_QUESTION);
        self.reasoner.fuel = Fuel(allowed);
        let found = allowed > 0 && self.reasoner.refute(at, claim, beside).is_some();
        self.budget -= allowed - self.reasoner.fuel.0;
        found
    }

    pub(super) fn pose(&mut self, place: Place, goal: &Goal, truth: bool) -> Option<Posed> {
        let function = &self.reasoner.terms.function;
        let mut own = function.graph.position(place.op)?;
        let mut at = function.graph.position(place.at)?;
        // Ops without an order still see the values from around their region, and what holds there.
        if place.op == place.at {
            let dominators = function.unit.dominators();
            let above = std::iter::successors(Some(at.segment), |&it| dominators.parent(it));
            at.segment = above.take(REACH).find(|&it| function.is_ordered(it))?;
            own = at;
        }
        (function.is_ordered(own.segment) && function.is_ordered(at.segment)).then_some(())?;
        self.reasoner.position = at.index;
        let mut bounds = Vec::new();
        let site = PlacedOp { op: place.op, segment: own.segment };
        let claim = self.claim(site, goal, truth, &mut bounds);
        let beside = vec![Fact::new(Claim::all(bounds), Reason::Range, None)];
        Some(Posed { segment: at.segment, claim, beside })
    }

    /// Something that holds wherever `goal` has this truth.
    fn claim(
        &mut self,
        site: PlacedOp,
        goal: &Goal,
        truth: bool,
        bounds: &mut Vec<Claim>,
    ) -> Claim {
        let claim = match goal {
            Goal::All(parts) | Goal::Any(parts) => {
                let parts =
                    Vec::from_iter(parts.iter().map(|it| self.claim(site, it, truth, bounds)));
                Some(Claim::joined(matches!(goal, Goal::All(_)) == truth, parts))
            }
            _ if !self.is_steady(site, goal) => None,
            Goal::Is(formula, own) => self.reasoner.terms.claim(site, formula, *own == truth),
            Goal::Compares(left, predicate, right) => {
                let predicate = if truth { *predicate } else { predicate.negated() };
                let sides = self.sum(site, left, bounds).zip(self.sum(site, right, bounds));
                sides.and_then(|(left, right)| compared(&left, predicate, &right))
            }
            &Goal::Fits(ref number, width @ 1..=super::atoms::MAX_WIDTH, reading) => {
                let all = reading.interval(width);
                self.sum(site, number, bounds).map(|sum| match truth {
                    true => Claim::within(&sum, all),
                    false => Claim::any([
                        Claim::below(&all.max.into(), &sum),
                        Claim::below(&sum, &all.min.into()),
                    ]),
                })
            }
            Goal::Fits(..) => None,
        };
        claim.unwrap_or(true.into())
    }

    fn is_steady(&self, site: PlacedOp, goal: &Goal) -> bool {
        let function = &self.reasoner.terms.function;
        function.is_steady(goal.leaves().iter().flat_map(|leaf| match leaf {
            Number::Formula(formula, _) => function.uses(site, formula),
            Number::Value(value, _) => Symbols::from_slice(&[Symbol::Value(*value)]),
            _ => Symbols::new(),
        }))
    }

    fn sum(&mut self, site: PlacedOp, number: &Number, bounds: &mut Vec<Claim>) -> Option<Sum> {
        let terms = &mut self.reasoner.terms;
        let (sum, range, reading): (_, _, Reading) = match number {
            Number::Constant(number) => {
                return i128::try_from(number)
                    .ok()
                    .filter(|it| it.unsigned_abs() < 1 << 100)
                    .map(Sum::from);
            }
            Number::Formula(formula, reading) => (
                terms.formula(site, formula, *reading)?,
                terms.function.range(site, formula),
                *reading,
            ),
            &Number::Value(value, reading) => {
                let symbol = Symbol::Value(value);
                (terms.sum(symbol, reading)?, terms.range(symbol).cloned(), reading)
            }
            Number::Apply(op, sides) => {
                let left = self.sum(site, &sides[0], bounds)?;
                let right = self.sum(site, &sides[1], bounds)?;
                let atoms = &mut self.reasoner.terms.atoms;
                return match op {
                    IntOp::Add => left.plus(&right),
                    IntOp::Sub => left.minus(&right),
                    IntOp::Mul => atoms.product(&left, &right),
                    _ => left.times(1 << right.as_constant().filter(|it| (0..63).contains(it))?),
                };
            }
        };
        bounds
            .extend(range.and_then(|it| interval(&it, reading)).map(|it| Claim::within(&sum, it)));
        Some(sum)
    }
}
