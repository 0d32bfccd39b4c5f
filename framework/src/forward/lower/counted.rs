//! Counted loops: their guards, their counters, and bounds on what they accumulate.
//!
//! If each trip turns `acc` into `acc + amount`, then `acc` is its start plus at most `repeats`
//! amounts. The amount gets a merge of its own at the loop's head, so the bound is an equation like
//! any other. It is sound by induction over the trips, although it is no invariant of the body.

use rustc_hash::FxHashMap;

use super::{Lowering, Phase, Place};
use crate::control::{EdgeId, EdgeKind, FlowEdge, SegmentId, Start};
use crate::forward::equations::{Kind, Slot, Test};
use crate::handle::Span;
use crate::{
    Counter, Counting, Guard, Int, IntOp, LoopQuantity, LoopTest, Meaning, Op, Predicate, Value,
    ValueType,
};

/// How many values are searched for the amount that one carried value changes by.
const AMOUNT_SEARCH: u32 = 128;

/// A counted loop whose op has been lowered.
#[derive(Clone)]
pub(super) struct LoopEntry {
    /// For each counter: lower bound, upper bound and step.
    bounds: smallvec::SmallVec<[[Slot; 3]; 1]>,
    /// Whether there is any trip.
    runs: Slot,
    /// The number of trips minus one, if the loop has one counter and only counted edges.
    repeats: Option<Slot>,
}

/// A carried value that a counted loop adds to.
#[derive(Clone, Copy)]
pub(super) struct Accumulator {
    start: Slot,
    amount: Slot,
    repeats: Slot,
    /// The edges of the loop's terminator.
    place: Place,
}

/// The search for what one trip adds to `carried`.
struct AmountSearch {
    carried: Slot,
    zero: Slot,
    found: FxHashMap<Slot, Option<Slot>>,
    fuel: u32,
}

fn loop_test(edge: &FlowEdge) -> Option<(Op, LoopTest)> {
    match edge.kind {
        EdgeKind::Described { op, guard: Guard::Loop(test), .. } => Some((op, test)),
        _ => None,
    }
}

impl Lowering<'_> {
    /// Lowers the bounds of the segment's last op, if it is a counted loop.
    pub(super) fn start_counting(&mut self) {
        let unit = self.unit;
        let Some(last) = unit.op_range(self.place.segment).last() else { return };
        let op = unit.all_ops()[last];
        let Some(counted) = unit.counted_loop(op) else { return };
        let operands: smallvec::SmallVec<[Slot; 8]> = self.reads[last].of(&self.operands).into();
        let (mut bounds, mut all_run) = (smallvec::SmallVec::new(), None);
        for counter in &counted.counters {
            let Some(own) = self.counter_bounds(counter, &operands) else { return };
            let runs = self.counter_runs(own, counter.counting);
            all_run = Some(all_run.map_or(runs, |others| self.step(IntOp::And, &[others, runs])));
            bounds.push(own);
        }
        self.loops.extend(all_run.map(|runs| (op, LoopEntry { bounds, runs, repeats: None })));
    }

    fn counter_bounds(&mut self, counter: &Counter, operands: &[Slot]) -> Option<[Slot; 3]> {
        let ty = ValueType::of(self.program, counter.variable);
        ty.width()?;
        let mut bound = |formula| {
            self.formula(formula, operands, true).filter(|&slot| self.slots[slot].ty == ty)
        };
        Some([bound(&counter.lower)?, bound(&counter.upper)?, bound(&counter.step)?])
    }

    /// How each value of the counter compares with its upper bound, if its direction is known.
    fn within_limit(&self, step: Slot, counting: Counting) -> Option<Predicate> {
        Some(match counting {
            Counting::Signed => Predicate::Slt,
            Counting::Unsigned => Predicate::Ult,
            Counting::Inclusive if self.literal(step)?.is_negative() => Predicate::Sge,
            Counting::Inclusive => Predicate::Sle,
        })
    }

    fn counter_runs(&mut self, [lower, upper, step]: [Slot; 3], counting: Counting) -> Slot {
        if let Some(predicate) = self.within_limit(step, counting) {
            return self.step(IntOp::Compare(predicate), &[lower, upper]);
        }
        let zero = self.zero_like(step);
        let parts = [
            (Predicate::Slt, [step, zero]),
            (Predicate::Sge, [lower, upper]),
            (Predicate::Sle, [lower, upper]),
        ];
        let parts =
            parts.map(|(predicate, operands)| self.step(IntOp::Compare(predicate), &operands));
        self.step(IntOp::Select, &parts)
    }

    fn zero_like(&mut self, slot: Slot) -> Slot {
        self.constant(Int::zero(
            self.slots[slot].ty.width().expect("counters and sums are integers"),
        ))
    }

    /// The counted loop whose body starts at `segment`, if only that loop's counted edges lead there.
    fn loop_with_body(&self, segment: SegmentId) -> Option<Op> {
        let mut tests =
            self.unit.incoming(segment).iter().map(|&edge| loop_test(&self.unit.edges()[edge]));
        let (op, LoopTest::Enters) = tests.next()?? else { return None };
        (self.loops.contains_key(&op)
            && tests.all(|test| matches!(test, Some((_, LoopTest::Repeats)))))
        .then_some(op)
    }

    /// The slot of `value`, a parameter of `segment`, if it is a counter.
    pub(super) fn counter(&mut self, segment: SegmentId, value: Value) -> Option<Slot> {
        let op = self.loop_with_body(segment)?;
        let counters = &self.unit.counted_loop(op)?.counters;
        let position = counters.iter().position(|counter| counter.variable == value)?;
        let (counting, bounds) = (counters[position].counting, self.loops[&op].bounds[position]);
        self.at(Place { segment, phase: Phase::Bounds, op: Some(op) }, |this| {
            let bounds @ [lower, upper, step] = bounds.map(|bound| this.read(bound));
            let counter = this.quantity(LoopQuantity::Counter(counting), bounds);
            if counters.len() == 1 {
                let repeats = this.quantity(LoopQuantity::Repeats(counting), bounds);
                this.loops.get_mut(&op)?.repeats = Some(repeats);
            }
            if let Some(predicate) = this.within_limit(step, counting) {
                let from_lower = match predicate {
                    Predicate::Ult => Predicate::Uge,
                    Predicate::Sge => Predicate::Sle,
                    _ => Predicate::Sge,
                };
                this.relate_through_extremes(counter, predicate, upper);
                this.relate_through_extremes(counter, from_lower, lower);
            }
            Some(counter)
        })
    }

    fn quantity(&mut self, quantity: LoopQuantity, operands: [Slot; 3]) -> Slot {
        let kind = self.compute(Meaning::Loop(quantity));
        self.derive(kind, self.slots[operands[0]].ty, &operands)
    }

    /// Opens the views of a counted edge, or returns the condition whose views they are.
    pub(super) fn loop_condition(
        &mut self,
        test: LoopTest,
        target: SegmentId,
    ) -> Option<(Slot, bool)> {
        match test {
            LoopTest::Enters | LoopTest::Skips => {
                Some((self.loops.get(&self.place.op?)?.runs, test == LoopTest::Enters))
            }
            LoopTest::Repeats => {
                let repeats = self.loops[&self.loop_with_body(target)?].repeats?;
                self.assume_default(repeats, vec![Int::zero(self.slots[repeats].ty.width()?)]);
                None
            }
            LoopTest::Ends => None,
        }
    }

    /// If this segment ends a counted loop's body, bounds the values that the loop accumulates.
    /// Returns them by the roots of their next values.
    pub(super) fn bound_by_trip_count(&mut self) -> FxHashMap<Slot, Accumulator> {
        let unit = self.unit;
        let mut totals = FxHashMap::default();
        let repeats =
            |&edge: &EdgeId| matches!(loop_test(&unit.edges()[edge]), Some((_, LoopTest::Repeats)));
        let Some(back) = unit.outgoing(self.place.segment).find(repeats) else { return totals };
        let head = unit.edges()[back].to;
        let (Some(op), &[entry, _]) = (self.loop_with_body(head), unit.incoming(head)) else {
            return totals;
        };
        for (index, input) in unit.inputs(back).iter().enumerate() {
            let Some(next) = self.forwarded(*input, head, index) else { continue };
            if let Some(accumulator) = self.bound_carried(op, [entry, back], index, next) {
                totals.insert(self.slots[next].root, accumulator);
            }
        }
        totals
    }

    fn bound_carried(
        &mut self,
        op: Op,
        [entry, back]: [EdgeId; 2],
        index: usize,
        next: Slot,
    ) -> Option<Accumulator> {
        let FlowEdge { from: before, to: head, .. } = self.unit.edges()[entry];
        let (start, repeats) = (self.source(entry, index)?, self.loops[&op].repeats?);
        let carried = self.merge_slot(head, index)?;
        let (ty, merge) = (self.slots[carried].ty, self.slots[carried].draft?);
        ty.width().filter(|_| self.slots[next].root != carried)?;
        let place = |segment, phase| Place { segment, phase, op: Some(op) };
        let zero = self.at(place(before, Phase::Body), |this| this.zero_like(carried));
        let mut search =
            AmountSearch { carried, zero, found: FxHashMap::default(), fuel: AMOUNT_SEARCH };
        let amount = self.amount(next, &mut search)?;
        let amounts = self.derived_merge(head, &[(entry, zero), (back, amount)]);

        // The body already reads `carried`, so it becomes the bounded view and the join moves out.
        let unbounded = self.new_slot(ty);
        (self.slots[unbounded].root, self.slots[unbounded].draft) = (carried, Some(merge));
        self.slots[carried].unbounded = Some(unbounded);
        self.at(place(head, Phase::Bounds), |this| {
            let bound = this.quantity(LoopQuantity::PartialSum, [start, amounts, repeats]);
            let operands = Span::append(&mut this.operands, [unbounded, bound]);
            this.emit(Kind::View(Test::Agrees), Some(carried), operands);
        });
        Some(Accumulator { start, amount, repeats, place: Place { op: Some(op), ..self.place } })
    }

    fn derived_merge(&mut self, segment: SegmentId, inputs: &[(EdgeId, Slot)]) -> Slot {
        let merge = self.new_slot(self.slots[inputs[0].1].ty);
        for &(edge, source) in inputs {
            self.input(edge, Some(source), merge);
        }
        self.at(Place { segment, phase: Phase::Merges, op: None }, |this| {
            this.emit(Kind::Merge, Some(merge), Span::default()).essential = false;
        });
        merge
    }

    /// What `edge` forwards for `slot`: on leaving a counted loop, its value after all trips.
    pub(super) fn with_total(
        &mut self,
        edge: &FlowEdge,
        slot: Slot,
        totals: &FxHashMap<Slot, Accumulator>,
    ) -> Slot {
        let Some((_, LoopTest::Ends)) = loop_test(edge) else { return slot };
        let Some(&accumulator) = totals.get(&self.slots[slot].root) else { return slot };
        if accumulator.place.op.map(Start::After) != Some(self.unit.segments()[edge.to].start) {
            return slot;
        }
        let total = self.total(accumulator.start, accumulator);
        let view = self.at(accumulator.place, |this| this.view(slot, Test::Agrees, &[total]));
        self.accumulators.insert(view, accumulator);
        view
    }

    fn total(
        &mut self,
        start: Slot,
        Accumulator { amount, repeats, place, .. }: Accumulator,
    ) -> Slot {
        self.at(place, |this| {
            let before_last = this.quantity(LoopQuantity::Sum, [start, amount, repeats]);
            this.step(IntOp::Add, &[before_last, amount])
        })
    }

    /// A slot that covers `slot - carried` within one trip, if `slot` is `carried` plus something.
    fn amount(&mut self, slot: Slot, search: &mut AmountSearch) -> Option<Slot> {
        let root = self.slots[slot].root;
        if root == search.carried {
            return Some(search.zero);
        }
        if let Some(&found) = search.found.get(&slot) {
            return found;
        }
        // Slots are made in dominance order, so an earlier one cannot depend on this trip's value.
        search.fuel = search.fuel.checked_sub(1).filter(|_| root > search.carried)?;
        let found = self.find_amount(slot, search);
        search.found.insert(slot, found);
        found
    }

    fn find_amount(&mut self, slot: Slot, search: &mut AmountSearch) -> Option<Slot> {
        if let Some(&inner) = self.accumulators.get(&slot) {
            let start = self.amount(inner.start, search)?;
            return Some(self.total(start, inner));
        }
        if let Some(original) = self.original(slot) {
            return self.amount(original, search);
        }
        let node = self.definition(slot)?;
        let operand = |this: &Self, position| this.operand(&node, position);
        let (op, operands): (_, smallvec::SmallVec<[Slot; 3]>) = match node.kind {
            Kind::Int(op @ (IntOp::Add | IntOp::Sub), ..) => {
                let (left, right) = (operand(self, 0), operand(self, 1));
                match self.amount(left, search) {
                    Some(amount) => (op, [amount, right].into_iter().collect()),
                    None if op == IntOp::Add => {
                        (op, [self.amount(right, search)?, left].into_iter().collect())
                    }
                    None => return None,
                }
            }
            Kind::Int(IntOp::Select, ..) | Kind::Choose(_) => {
                let first = self.amount(operand(self, 1), search)?;
                (
                    IntOp::Select,
                    [operand(self, 0), first, self.amount(operand(self, 2), search)?].into(),
                )
            }
            Kind::Merge => return self.merged_amount(node.segment, node.out?, search),
            _ => return None,
        };
        if op == IntOp::Add && operands[0] == search.zero && self.slots[operands[1]].is_constant {
            return Some(operands[1]);
        }
        let phase = self.drafts[self.slots[self.slots[slot].root].draft?].phase;
        Some(self.at(Place { segment: node.segment, phase, op: node.op }, |this| {
            this.step(op, &operands)
        }))
    }

    fn merged_amount(
        &mut self,
        segment: SegmentId,
        merge: Slot,
        search: &mut AmountSearch,
    ) -> Option<Slot> {
        let unit = self.unit;
        let index = merge.index() - self.merges[segment]?.index();
        let inputs = unit.incoming(segment).iter().map(|&edge| {
            let source = self.source(edge, index).filter(|_| !unit.edges()[edge].is_backward())?;
            search.fuel = search.fuel.checked_sub(1)?;
            Some((edge, self.amount(source, search)?))
        });
        let inputs: Vec<_> = inputs.collect::<Option<_>>()?;
        Some(self.derived_merge(segment, &inputs))
    }
}
