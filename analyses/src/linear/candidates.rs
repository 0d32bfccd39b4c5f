//! Guesses at the invariants of a loop.
//!
//! A guess is a row over the values that the loop carries and over what is fixed before the loop.
//! It need not be true: [`invariants`](super::invariants) keeps only those that it can prove.

use std::sync::Arc;

use regionflow_framework::control::{EdgeId, SegmentId};
use regionflow_framework::{Formula, Guard, IntOp, LoopTest, Meaning};
use smallvec::SmallVec;

use super::atoms::Reading::{self, Signed, Unsigned};
use super::atoms::{Symbol, Term};
use super::claim::Claim;
use super::function::{Origin, PlacedOp};
use super::proof::{Fact, Reason};
use super::sum::{Atom, Sum};
use super::terms::{Terms, reading_for};

/// How many ops of a loop are searched for comparisons.
const OPS_SEARCHED: usize = 400;
/// How many other carried values one is paired with.
const MAX_PARTNERS: usize = 6;
/// How many guesses are made about one value.
const MAX_GUESSES: usize = 40;

/// A value that changes round a loop, in one reading.
struct Variable {
    own: Sum,
    first: Option<Sum>,
    /// What the first back edge passes for it.
    next: Option<Sum>,
}

impl Terms<'_> {
    /// That `atom` has its first value, if a loop carries it, and that loop's counters have theirs.
    pub fn first_trip(&mut self, atom: Atom) -> Option<Arc<Fact>> {
        let (symbol, reading) = self.atoms.as_symbol(atom)?;
        let Origin::Carried(head, position) = self.function.origin(symbol) else { return None };
        let mut parts = vec![self.arrivals(head, position, symbol, reading)?];
        if let Some((site, [counter])) = self.function.counters(head) {
            let limits = self.limits(site, counter);
            let own = limits
                .as_ref()
                .and_then(|it| self.sum(Symbol::Value(counter.variable), it.reading));
            parts.extend(own.zip(limits).map(|(own, limits)| Claim::equal(&own, &limits.lower)));
        }
        Some(Fact::new(Claim::all(parts), Reason::FirstTrip, None))
    }

    /// The value that `atom` has after control takes `edge`, in terms of what holds before it.
    pub fn across(&mut self, atom: Atom, edge: EdgeId) -> Option<Sum> {
        let head = self.function.unit.edges()[edge].to;
        let Some((symbol, reading)) =
            self.atoms.as_symbol(atom).filter(|it| self.function.home(it.0) == Some(head))
        else {
            return self.is_fixed(atom, head).then(|| atom.into());
        };
        match self.function.origin(symbol) {
            Origin::Carried(_, position) => {
                self.sum(self.function.input(edge, symbol, position)?, reading)
            }
            Origin::Counted(site, counter) => {
                let limits = self.limits(site, counter)?;
                let is_single = self.function.counters(head)?.1.len() == 1;
                (is_single && self.atom(symbol, limits.reading)? == atom).then_some(())?;
                match self.function.guard(edge)?.1 {
                    Guard::Loop(LoopTest::Enters) => Some(limits.lower),
                    Guard::Loop(LoopTest::Repeats) => limits.step.plus(&atom.into()),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// That the counter of the loop which `edge` repeats has another value to take.
    pub fn repeats(&mut self, edge: EdgeId) -> Option<Claim> {
        let (_, Guard::Loop(LoopTest::Repeats)) = self.function.guard(edge)? else { return None };
        let (site, [counter]) = self.function.counters(self.function.unit.edges()[edge].to)? else {
            return None;
        };
        let limits = self.limits(site, counter)?;
        let next = self.sum(Symbol::Value(counter.variable), limits.reading)?.plus(&limits.step)?;
        Some(limits.admits(&next, true))
    }

    /// Whether `atom` has one value from before the loop at `head` until the loop is left.
    fn is_fixed(&self, atom: Atom, head: SegmentId) -> bool {
        let mut homes =
            self.atoms.symbols([atom]).into_iter().filter_map(|it| self.function.home(it));
        homes.all(|home| home != head && self.function.dominates(home, head))
    }

    /// Rows that may hold of `symbol`, a parameter of `head`, on every trip.
    pub fn guesses(&mut self, head: SegmentId, symbol: Symbol) -> Vec<Sum> {
        let mut rows = Vec::new();
        let mut readings = SmallVec::<[Reading; 2]>::new();
        if matches!(symbol, Symbol::Value(_)) {
            for (reading, gap) in self.gaps_compared(head, symbol) {
                rows.extend([gap.offset(-1), gap.complement(), gap.negated(), gap]);
                readings.extend(Some(reading).filter(|it| !readings.contains(it)));
            }
        }
        readings.extend(readings.is_empty().then_some(Signed));
        let mut steady = Vec::new();
        for reading in readings {
            for gap in self.gaps_from_start(head, symbol, reading).unwrap_or_default() {
                steady.extend([gap.negated(), gap]);
            }
        }
        let mut kept = Vec::new();
        for row in steady.into_iter().chain(rows).map(Sum::tightened) {
            // Nothing is gained by a row that the ranges decide.
            let is_open = self.atoms.interval(&row).is_none_or(|it| it.min < 0 && it.max >= 0);
            if is_open && !kept.contains(&row) && kept.len() < MAX_GUESSES {
                kept.push(row);
            }
        }
        kept
    }

    fn variable(&mut self, head: SegmentId, symbol: Symbol, reading: Reading) -> Option<Variable> {
        let own = self.sum(symbol, reading)?;
        let atom = own.atoms().next().filter(|&atom| !self.is_fixed(atom, head))?;
        let (&[entry, ..], &[back, ..]) = self.function.forward_and_backward(head) else {
            return None;
        };
        let first = self.across(atom, entry);
        let first = first.filter(|first| first.atoms().all(|it| self.is_fixed(it, head)));
        Some(Variable { own, first, next: self.across(atom, back) })
    }

    /// The other integers that the loop at `head` carries or counts.
    fn partners(&mut self, head: SegmentId, symbol: Symbol, reading: Reading) -> Vec<Variable> {
        let parameters = self.function.parameters(head).map(Symbol::Value);
        let others: Vec<_> = parameters.filter(|&it| it != symbol).take(4 * MAX_PARTNERS).collect();
        others
            .into_iter()
            .filter_map(|it| self.variable(head, it, reading))
            .take(MAX_PARTNERS)
            .collect()
    }

    /// `sum` as it is if nothing wraps.
    fn unwrapped(&self, sum: &Sum, head: SegmentId) -> Option<Sum> {
        sum.substituted(|atom| match self.atoms.term(atom) {
            Term::Wrapped(inner, ..) if !self.is_fixed(atom, head) => Some(inner.clone()),
            _ => Some(atom.into()),
        })
    }

    /// How far `symbol` has moved, alone and against each other variable. These start at zero.
    fn gaps_from_start(
        &mut self,
        head: SegmentId,
        symbol: Symbol,
        reading: Reading,
    ) -> Option<Vec<Sum>> {
        let variable = self.variable(head, symbol, reading)?;
        let moved = |it: &Variable| it.own.minus(it.first.as_ref()?);
        let mut gaps = vec![moved(&variable)?];
        if !matches!(symbol, Symbol::Value(_)) {
            return Some(gaps);
        }
        for partner in self.partners(head, symbol, reading) {
            let step = |it: &Variable| {
                let step = self.unwrapped(it.next.as_ref()?, head)?.minus(&it.own)?;
                i64::try_from(step.as_constant()?).ok().filter(|&step| step != 0)
            };
            // A step that is not constant is guessed to be at most one.
            let (own, other) = (step(&variable).unwrap_or(1), step(&partner).unwrap_or(1));
            gaps.extend(
                moved(&partner).and_then(|it| gaps[0].combined(other, &it, own.checked_neg()?)),
            );
        }
        Some(gaps)
    }

    /// The difference between the sides of each comparison in the loop that is about `symbol`.
    fn gaps_compared(&mut self, head: SegmentId, symbol: Symbol) -> Vec<(Reading, Sum)> {
        let (unit, program) = (self.function.unit, self.function.program);
        let body = unit.loops_around(head).next().map(|own| &unit.components()[own]);
        let segments = body.into_iter().flat_map(|it| it.range.clone().map(SegmentId::new));
        let sites = segments
            .flat_map(|segment| unit.ops(segment).iter().map(move |&op| PlacedOp { op, segment }));
        let mut variables = [None, None];
        let mut gaps = Vec::new();
        for site in sites.take(OPS_SEARCHED) {
            if program.results(site.op).len() != 1 {
                continue;
            }
            let Meaning::Int(IntOp::Compare(predicate), _) = program.meaning(site.op, 0) else {
                continue;
            };
            for reading in reading_for(predicate).map_or(vec![Signed, Unsigned], |it| vec![it]) {
                let variables = variables[reading as usize].get_or_insert_with(|| {
                    let own = self.variable(head, symbol, reading);
                    own.into_iter().chain(self.partners(head, symbol, reading)).collect::<Vec<_>>()
                });
                let found = self.gaps_at(site, head, reading, variables).unwrap_or_default();
                let is_about = |gap: &Sum| self.atoms.symbols(gap.atoms()).contains(&symbol);
                gaps.extend(found.into_iter().filter(is_about).map(|gap| (reading, gap)));
            }
        }
        gaps
    }

    fn gaps_at(
        &mut self,
        site: PlacedOp,
        head: SegmentId,
        reading: Reading,
        variables: &[Variable],
    ) -> Option<Vec<Sum>> {
        let mut side = |position| self.formula(site, &Formula::Operand(position), reading);
        let sides = [side(0)?, side(1)?];
        // A test of the next trip's value says something about that trip.
        let renamed = sides.clone().map(|side| {
            let variable = variables.iter().find(|it| it.next.as_ref() == Some(&side));
            variable.map_or(side, |it| it.own.clone())
        });
        let is_known = |atom| {
            self.is_fixed(atom, head) || variables.iter().any(|it| it.own.coefficient(atom) != 0)
        };
        let gaps =
            [renamed, sides].into_iter().filter_map(|[a, b]| self.unwrapped(&a.minus(&b)?, head));
        Some(gaps.filter(|gap| gap.atoms().all(is_known)).collect())
    }
}
