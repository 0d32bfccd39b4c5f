//! The claims that conditions, guards and the bounds of counted loops make.
//!
//! The claim of a condition is exact, since a [`Choice`](crate::linear::atoms::Term::Choice) is known
//! by it. That of a guard may say less than the guard does.

use regionflow_framework::control::{EdgeId, SegmentId};
use regionflow_framework::{
    Counter, Counting, Flags, Formula, Guard, Int, IntOp, LoopTest, Predicate, Value,
};
use smallvec::SmallVec;

use super::Terms;
use crate::IntRange;
use crate::linear::atoms::Reading::{self, Signed, Unsigned};
use crate::linear::atoms::{Symbol, Term};
use crate::linear::claim::Claim;
use crate::linear::function::{Origin, PlacedOp};
use crate::linear::sum::Sum;

/// A condition with more rows stays a symbol.
const MAX_ROWS: usize = 64;
/// A merge of more edges is not split into cases.
const MAX_EDGES: usize = 6;
/// How many guards on the way to a merge are kept for each of its edges.
const MAX_PATH: usize = 6;
/// How many values of a switch are ruled out on its default edge.
const MAX_EXCLUDED: usize = 3;

/// The bounds of a counter, in its own reading.
pub(in crate::linear) struct Limits {
    pub lower: Sum,
    pub step: Sum,
    pub reading: Reading,
    /// The furthest value that it may take.
    last: Sum,
    /// One if it counts up, and minus one if down.
    direction: i128,
}

impl Limits {
    /// That `value` has not passed the limit. It is never negative if so.
    fn room(&self, value: &Sum) -> Option<Sum> {
        self.last.minus(value)?.times(self.direction)
    }

    /// That the loop runs, or does not, for this value of its counter.
    pub fn admits(&self, value: &Sum, truth: bool) -> Claim {
        let row = self.room(value).map(|room| if truth { room } else { room.complement() });
        row.map_or(true.into(), Claim::Row)
    }

    /// How far `value` has come from the first value.
    pub fn distance(&self, value: &Sum) -> Option<Sum> {
        value.minus(&self.lower)?.times(self.direction)
    }
}

/// The reading that `predicate` orders by, unless it is a test for equality.
pub(in crate::linear) fn reading_for(predicate: Predicate) -> Option<Reading> {
    match predicate {
        Predicate::Eq | Predicate::Ne => None,
        _ => Some(if predicate.is_signed() { Signed } else { Unsigned }),
    }
}

/// `left predicate right`, for sums in the predicate's reading.
pub(in crate::linear) fn compared(left: &Sum, predicate: Predicate, right: &Sum) -> Option<Claim> {
    use Predicate::*;
    let (above, below) = (left.minus(right)?, right.minus(left)?);
    Some(match predicate {
        Eq => Claim::all([above, below].map(Claim::Row)),
        Ne => Claim::any([below, above].map(|gap| Claim::Row(gap.offset(-1)))),
        Slt | Ult => Claim::Row(below.offset(-1)),
        Sle | Ule => Claim::Row(below),
        Sgt | Ugt => Claim::Row(above.offset(-1)),
        Sge | Uge => Claim::Row(above),
    })
}

fn bit_is(bit: &Sum, truth: bool) -> Claim {
    Claim::Row(if truth { bit.offset(-1) } else { bit.negated() })
}

impl Terms<'_> {
    /// That the one-bit `value` has this truth.
    pub fn condition(&mut self, value: Value, truth: bool) -> Option<Claim> {
        let symbol = Symbol::Value(value);
        (self.width(symbol)? == 1).then_some(())?;
        if let Some(bit) = self.range(symbol).and_then(IntRange::constant) {
            return Some((bit.is_zero() != truth).into());
        }
        if let Some(claim) = self.conditions.get(&(value, truth)) {
            return Some(claim.clone());
        }
        let claim = self.deeper(|this| match this.function.origin(symbol) {
            Origin::Computed(site, formula) => this.claim(site, &formula, truth),
            Origin::Copied(source) => this.condition(source.value()?, truth),
            Origin::Merged(segment, position) => this.by_edges(segment, |this, edge| {
                this.condition(this.function.input(edge, symbol, position)?.value()?, truth)
            }),
            _ => None,
        });
        let claim = match claim.filter(|claim| claim.row_count() <= MAX_ROWS) {
            Some(claim) => claim,
            None => bit_is(&self.atom(symbol, Unsigned)?.into(), truth),
        };
        self.conditions.insert((value, truth), claim.clone());
        Some(claim)
    }

    /// Records that the one-bit `value` was shown to have this truth.
    pub fn settle(&mut self, value: Value, truth: bool) {
        self.conditions
            .extend([true, false].map(|asked| ((value, asked), (asked == truth).into())));
    }

    /// That the one-bit `formula` has this truth.
    pub fn claim(&mut self, site: PlacedOp, formula: &Formula, truth: bool) -> Option<Claim> {
        (self.function.formula_width(site, formula)? == 1).then_some(())?;
        let (op, operands) = match formula {
            Formula::Operand(at) => {
                return self.condition(self.function.operand(site, *at)?, truth);
            }
            Formula::Apply { flags, .. } if flags.contains(Flags::PORTABLE) => return None,
            Formula::Apply { op, operands, .. } => (Some(*op), &operands[..]),
            _ => (None, &[][..]),
        };
        // An arm is only named beside the condition that picks it, since the other may be poison.
        let mut arms = |condition, [(a, first), (b, second)]: [(_, bool); 2]| {
            let a = Claim::all([self.claim(site, condition, true)?, self.claim(site, a, first)?]);
            let b = Claim::all([self.claim(site, condition, false)?, self.claim(site, b, second)?]);
            Some(Claim::any([a, b]))
        };
        match (op, operands) {
            (Some(IntOp::Select), [condition, a, b]) => arms(condition, [(a, truth), (b, truth)]),
            (Some(IntOp::Xor), [a, b]) => arms(a, [(b, !truth), (b, truth)]),
            (Some(op @ (IntOp::And | IntOp::Or)), [a, b]) => {
                let parts = [self.claim(site, a, truth)?, self.claim(site, b, truth)?];
                Some(Claim::joined((op == IntOp::And) == truth, parts))
            }
            (Some(IntOp::Compare(predicate)), [left, right]) => {
                let (_, [left, right]) = self.sides(site, predicate, [left, right])?;
                compared(&left, if truth { predicate } else { predicate.negated() }, &right)
            }
            (Some(IntOp::Compare(_) | IntOp::And | IntOp::Or | IntOp::Xor), _) => None,
            _ => Some(bit_is(&self.formula(site, formula, Unsigned)?, truth)),
        }
    }

    /// The operands of a comparison. Equality holds in both readings, and takes the simpler.
    pub fn sides(
        &mut self,
        site: PlacedOp,
        predicate: Predicate,
        [left, right]: [&Formula; 2],
    ) -> Option<(Reading, [Sum; 2])> {
        let width = |side| self.function.formula_width(site, side);
        (width(left)? == width(right)?).then_some(())?;
        let read = |this: &mut Self, reading| {
            let sides = [this.formula(site, left, reading)?, this.formula(site, right, reading)?];
            let atoms = sides.iter().flat_map(Sum::atoms);
            let wraps = atoms.filter(|&it| matches!(this.atoms.term(it), Term::Wrapped(..)));
            Some((wraps.count(), (reading, sides)))
        };
        let (wraps, first) = read(self, reading_for(predicate).unwrap_or(Signed))?;
        if wraps == 0 || reading_for(predicate).is_some() {
            return Some(first);
        }
        Some(read(self, Unsigned).filter(|(fewer, _)| *fewer < wraps).map_or(first, |it| it.1))
    }

    /// That control came into `segment` by one of its forward edges, and `case` holds of that edge.
    pub fn by_edges(
        &mut self,
        segment: SegmentId,
        mut case: impl FnMut(&mut Self, EdgeId) -> Option<Claim>,
    ) -> Option<Claim> {
        let (forward, _) = self.function.forward_and_backward(segment);
        (forward.len() <= MAX_EDGES).then_some(())?;
        let edges = SmallVec::<[_; MAX_EDGES]>::from_slice(forward);
        let taken = Sum::from(self.atom(Symbol::EdgeInto(segment), Signed)?);
        let cases = (0..).zip(edges).map(|(number, edge)| {
            let own = case(self, edge)?;
            Some(Claim::all([own, self.path(edge), Claim::equal(&taken, &Sum::from(number))]))
        });
        Some(Claim::any(cases.collect::<Option<Vec<_>>>()?))
    }

    /// The guards on the way through `edge` that do not hold on every way into its target.
    pub fn path(&mut self, edge: EdgeId) -> Claim {
        let function = &self.function;
        let flow = &function.unit.edges()[edge];
        let earlier = function.dominating_edges(flow.from).take(MAX_PATH);
        let earlier = earlier.take_while(|&(segment, _)| !function.dominates(segment, flow.to));
        let edges: SmallVec<[_; 8]> = earlier.filter_map(|it| it.1).chain([edge]).collect();
        Claim::all(edges.into_iter().map(|edge| self.guard(edge)))
    }

    /// What holds whenever `edge` is taken.
    pub fn guard(&mut self, edge: EdgeId) -> Claim {
        if let Some(Some(claim)) = self.guards.get(edge) {
            return claim.clone();
        }
        let claim = self.deeper(|this| this.read_guard(edge)).unwrap_or(true.into());
        self.guards.entry(edge).insert(claim).clone()
    }

    fn read_guard(&mut self, edge: EdgeId) -> Option<Claim> {
        let (site, guard) = self.function.guard(edge)?;
        let mut is = |position: usize, number: &Int, truth: bool| {
            let operand = Formula::Operand(position);
            if number.width() == 1 {
                return self.claim(site, &operand, number.is_zero() != truth);
            }
            let test = IntOp::Compare(Predicate::Eq);
            self.claim(
                site,
                &Formula::apply(test, 1, [operand, Formula::Constant(number.clone())]),
                truth,
            )
        };
        match guard {
            Guard::Is(position, number) => is(*position, number, true),
            Guard::IsNoneOf(position, numbers) => Some(Claim::all(
                numbers.iter().take(MAX_EXCLUDED).filter_map(|it| is(*position, it, false)),
            )),
            Guard::Formula(formula, truth) => self.claim(site, formula, *truth),
            Guard::Loop(test @ (LoopTest::Enters | LoopTest::Skips)) => {
                self.loop_runs(site, *test == LoopTest::Enters)
            }
            _ => None,
        }
    }

    /// That the counted loop at `site` has a trip, or has none.
    pub fn loop_runs(&mut self, site: PlacedOp, truth: bool) -> Option<Claim> {
        let counters = &self.function.unit.counted_loop(site.op)?.counters;
        (1..=MAX_EDGES).contains(&counters.len()).then_some(())?;
        let runs = counters.iter().map(|counter| match self.limits(site, counter) {
            Some(limits) => limits.admits(&limits.lower, truth),
            None => true.into(),
        });
        Some(Claim::joined(truth, runs))
    }

    pub fn limits(&mut self, site: PlacedOp, counter: &Counter) -> Option<Limits> {
        let reading = if counter.counting == Counting::Unsigned { Unsigned } else { Signed };
        let width = self.function.width(counter.variable)?;
        let mut read = |bound| {
            (self.function.formula_width(site, bound)? == width).then_some(())?;
            self.formula(site, bound, reading)
        };
        let (lower, upper, step) =
            (read(&counter.lower)?, read(&counter.upper)?, read(&counter.step)?);
        let (last, direction) = match counter.counting {
            Counting::Inclusive => match self.atoms.interval(&step)? {
                steps if steps.min >= 0 => (upper, 1),
                steps if steps.max <= 0 => (upper, -1),
                _ => return None,
            },
            _ => (upper.offset(-1), 1),
        };
        Some(Limits { lower, step, reading, last, direction })
    }
}
