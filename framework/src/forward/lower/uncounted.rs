//! Loops that declare no counter, but have one: `while (i < n) { i += 2; sum += x; }`.
//!
//! A carried value that moves by a literal step and does not wrap tells how many trips have ended.
//! Each view of it thereby bounds the loop's accumulators, in the body as well as after the loop.
//! The step is only known at the back edge, so the body gets *spare* views, to be filled in then.

use smallvec::SmallVec;

use super::Lowering;
use super::accumulator::{Accumulator, Cycle, Total};
use super::draft::{Offset, Phase, Place};
use crate::Predicate::{Ne, Sge, Sle, Ule};
use crate::control::{EdgeId, SegmentId};
use crate::forward::equations::{Evidence, Kind, Slot, Test};
use crate::handle::Span;
use crate::{Counting, Flags, Int, IntOp, LoopQuantity};

/// How many of a loop's carried values are looked at.
const CARRIED: usize = 8;
/// How many views of a counter are searched for the loop's test.
const VIEWS_SEARCHED: usize = 8;

/// What is known so far of the loop at one head.
pub(super) enum Uncounted {
    /// Its back edge is still to come.
    Open(Vec<Spare>),
    Counts(Induction, SmallVec<[Accumulator; 2]>),
    Hopeless,
}

/// A view that says nothing yet, opened where a guard narrowed another carried value.
#[derive(Clone, Copy)]
pub(super) struct Spare {
    view: Slot,
    tested: Slot,
}

/// The carried value that counts the trips.
#[derive(Clone, Copy)]
pub(super) struct Induction {
    cycle: Cycle,
    counter: Slot,
    start: Slot,
    step: Slot,
    /// Whether no increment so far has wrapped.
    is_exact: Slot,
}

impl Lowering<'_> {
    /// The slots of the first few integers that `cycle` carries, with their positions.
    fn carried(&self, cycle: Cycle) -> SmallVec<[(usize, Slot); CARRIED]> {
        let all = (0..self.parameter_count(cycle.head).min(4 * CARRIED))
            .map(|index| (index, Slot::new(cycle.first_merge.index() + index)));
        let merged = all.filter(|&(_, slot)| self.slots[slot].draft.is_some());
        merged.filter(|&(_, slot)| self.is_number(slot)).take(CARRIED).collect()
    }

    fn uncounted_cycle(&self, head: SegmentId) -> Option<Cycle> {
        self.cycle(head).filter(|_| self.loop_with_body(head).is_none())
    }

    /// At the start of a segment with one way in: lets what its guard says of a loop's counter
    /// bound that loop's accumulators.
    pub(super) fn follow_counters(&mut self, lessons: Span) {
        let mut followed = None;
        for index in lessons.range().rev() {
            let Some(tested) = self.lessons[index].view() else { continue };
            let Some(node) = self.definition(tested).filter(|node| node.kind == Kind::Merge) else {
                continue;
            };
            let root = Some(self.slots[tested].root);
            if root != followed
                && !self.slots[tested].is_consequence
                && let Some(cycle) = self.uncounted_cycle(node.segment)
            {
                followed = root;
                self.follow_counter(cycle, tested);
            }
        }
    }

    fn follow_counter(&mut self, cycle: Cycle, tested: Slot) {
        let root = self.slots[tested].root;
        let others: SmallVec<[Slot; CARRIED]> = match self.uncounted.get(&cycle.head) {
            None | Some(Uncounted::Open(_)) => {
                let carried = self.carried(cycle).into_iter();
                carried.map(|(_, slot)| slot).filter(|&slot| slot != root).collect()
            }
            Some(Uncounted::Counts(induction, accumulators)) if induction.counter == root => {
                accumulators.iter().map(|each| each.carried).collect()
            }
            Some(_) => return,
        };
        for other in others {
            let view = self.at(Place { op: cycle.op, ..self.place }, |this| {
                this.agree(other, Evidence::TripCount, this.current(other))
            });
            self.spares.push(view);
            match self.uncounted.entry(cycle.head).or_insert(Uncounted::Open(Vec::new())) {
                Uncounted::Open(waiting) => waiting.push(Spare { view, tested }),
                _ => self.fill(cycle.head, Spare { view, tested }),
            }
        }
    }

    /// With the views of the back edge `back` in force: finds its loop's counter and accumulators.
    pub(super) fn close_uncounted(&mut self, back: EdgeId) {
        let Some(cycle) = self.uncounted_cycle(self.unit.edges()[back].to) else { return };
        let earlier = self.uncounted.insert(cycle.head, Uncounted::Hopeless);
        let carried = self.carried(cycle);
        let Some((index, counter, increment)) = carried.iter().find_map(|&(index, slot)| {
            Some((index, slot, self.increment(slot, self.source(back, index)?)?))
        }) else {
            return;
        };
        let (Some(start), Some(next)) = (self.source(cycle.entry, index), self.source(back, index))
        else {
            return;
        };
        self.stop_at_limit(cycle, [counter, next], start, &increment.amount);
        let others = carried.iter().filter(|&&(_, slot)| slot != counter);
        let accumulators: SmallVec<_> = others
            .filter_map(|&(index, _)| self.accumulator(cycle, index, self.source(back, index)?))
            .collect();
        if accumulators.is_empty() {
            return;
        }
        let induction = self.induction(cycle, counter, start, increment);
        for &accumulator in &accumulators {
            let trips = self.at_head(cycle, |this| this.trips(induction, counter, accumulator));
            self.bound_at_head(cycle, accumulator, trips);
        }
        self.uncounted.insert(cycle.head, Uncounted::Counts(induction, accumulators));
        if let Some(Uncounted::Open(waiting)) = earlier {
            waiting.into_iter().for_each(|spare| self.fill(cycle.head, spare));
        }
    }

    /// How `next` follows from `carried`, if it does so by a literal step and a guard tests it.
    fn increment(&self, carried: Slot, next: Slot) -> Option<Offset> {
        let offset = self.offset(next).filter(|offset| self.identity(offset.base) == carried)?;
        let mut views = self.views_under(self.current(carried)).take(VIEWS_SEARCHED);
        let is_tested = views.any(|view| view != carried && !self.slots[view].is_consequence);
        let is_usable = !offset.amount.is_zero()
            && !(offset.amount.is_negative() && offset.flags.contains(Flags::NUW));
        (is_tested && is_usable).then_some(offset)
    }

    fn induction(&mut self, cycle: Cycle, counter: Slot, start: Slot, by: Offset) -> Induction {
        let width = by.amount.width();
        // An increment that breaks its promise leaves the counter poison, and so of no use.
        let (within, end) = match by.amount.is_negative() {
            true => (Sge, Int::signed_min(width)),
            false if by.flags.contains(Flags::NUW) => (Ule, Int::signed_max(width)),
            false => (Sle, Int::signed_max(width)),
        };
        let literals = [&end - &by.amount, by.amount, Int::from(true)];
        let [last, step, yes] = self.before(cycle, |this| literals.map(|each| this.constant(each)));
        let has_room = self.at(Place { op: cycle.op, ..self.place }, |this| {
            this.step(IntOp::Compare(within), &[this.current(counter), last])
        });
        let is_exact =
            self.derived_merge(cycle.head, &[(cycle.entry, yes), (cycle.back, has_room)]);
        Induction { cycle, counter, start, step, is_exact }
    }

    /// The number of trips that have ended, where the counter has the view `counter`.
    fn trips(&mut self, induction: Induction, counter: Slot, sum: Accumulator) -> Slot {
        let Induction { start, step, is_exact, .. } = induction;
        let trips =
            self.quantity(LoopQuantity::Repeats(Counting::Inclusive), [start, counter, step]);
        // Any count at all stands for an endless loop only if it is as wide as the sum.
        let trips = self.resized(trips, self.width(counter).max(self.width(sum.carried)));
        let endless = self.unknown(self.slots[trips].ty);
        self.step(IntOp::Select, &[is_exact, trips, endless])
    }

    /// Makes a spare view the sum over the trips, if it belongs to a counter and an accumulator.
    fn fill(&mut self, head: SegmentId, Spare { view, tested }: Spare) {
        let Uncounted::Counts(induction, ref accumulators) = self.uncounted[&head] else { return };
        let found = accumulators.iter().find(|each| each.carried == self.slots[view].root);
        let (Some(&accumulator), Some(draft)) = (found, self.slots[view].draft) else { return };
        if self.slots[tested].root != induction.counter {
            return;
        }
        let Accumulator { start, amount, amount_at_head, restarts, .. } = accumulator;
        let node = self.drafts[draft].node;
        // The view stands among its segment's merges, and this must come before it.
        let place = Place { segment: node.segment, phase: Phase::Inputs, op: node.op };
        let count = self.at(place, |this| this.trips(induction, tested, accumulator));
        let is_after = node.segment > self.unit.edges()[induction.cycle.back].from;
        let amount = if is_after { amount } else { amount_at_head };
        let bound = if restarts {
            self.at(place, |this| this.quantity(LoopQuantity::PartialSum, [start, amount, count]))
        } else {
            let total = Total { start, amount, count, has_last_term: false, place };
            self.totals.insert(view, total);
            self.sum(total)
        };
        self.operands[node.operands.range().end - 1] = bound;
        self.drafts[draft].essential = true;
    }

    /// A counter that takes every integer and starts short of its limit is never past it. So `i != n`
    /// means `i < n`, which matters when `n` is no constant to stop widening at.
    fn stop_at_limit(&mut self, cycle: Cycle, tested: [Slot; 2], start: Slot, step: &Int) {
        if step.abs().to_u64() != Some(1) {
            return;
        }
        for (is_next, slot) in [false, true].into_iter().zip(tested) {
            let mut views = self.views_under(self.current(slot)).take(VIEWS_SEARCHED);
            let test = views.find_map(|view| {
                let node = self.draft(view)?.node;
                let is_inequality = node.kind == Kind::View(Test::Compares(Ne));
                let limit = is_inequality.then(|| self.operand(&node, 1))?;
                (!self.slots[limit].is_constant).then_some((view, limit))
            });
            drop(views);
            let Some((view, limit)) = test else { continue };
            let (Some(limit), Some(draft)) = (self.invariant(cycle, limit), self.slots[view].draft)
            else {
                continue;
            };
            let bound = self.at_head(cycle, |this| {
                let short_of = IntOp::Compare(if step.is_negative() { Sge } else { Sle });
                let step = this.constant(step.clone());
                let first = if is_next { this.step(IntOp::Add, &[start, step]) } else { start };
                let last = this.step(IntOp::Sub, &[limit, step]);
                let values =
                    this.quantity(LoopQuantity::Counter(Counting::Inclusive), [first, last, step]);
                let arms = [values, this.unknown(this.slots[start].ty)];
                let starts_short = this.step(short_of, &[first, limit]);
                this.step(IntOp::Select, &[starts_short, arms[0], arms[1]])
            });
            let draft = &mut self.drafts[draft];
            (draft.node.kind, draft.essential) =
                (Kind::View(Test::Agrees(Evidence::TripCount)), true);
            self.operands[draft.node.operands.range().end - 1] = bound;
        }
    }
}
