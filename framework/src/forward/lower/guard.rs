//! Tracing a guard back to the values that it constrains, and opening a view of each.
//!
//! A guard that is poison makes the run undefined, or a select's result poison. So wherever a view
//! matters, the values behind the guard are not poison, and an empty view refutes it.

use super::{Lowering, Place};
use crate::control::SegmentId;
use crate::forward::equations::{Kind, Node, Ordinal, Slot, Test};
use crate::{Guard, Int, IntOp, Predicate, ValueType};

/// How many values of one guard's boolean structure are followed.
const CONDITIONS: u32 = 24;
/// How many casts, offsets and masks are followed behind a compared value.
const OPERAND_DEPTH: u32 = 4;

impl Lowering<'_> {
    /// Opens the views of an edge into `target`. Returns the guard if it is one value's truth.
    pub(super) fn assume_guard(
        &mut self,
        guard: &Guard,
        target: SegmentId,
    ) -> Option<(Slot, bool)> {
        let reads = self.reads[self.unit.op_range(self.place.segment).end - 1];
        let operand = |this: &Self, position: usize, values: &[Int]| {
            let slot = *reads.of(&this.operands).get(position)?;
            let width = this.slots[slot].ty.width()?;
            values.iter().all(|value| value.width() == width).then_some(slot)
        };
        let (condition, truth) = match guard {
            Guard::Always => return None,
            Guard::Is(position, value) => {
                let slot = operand(self, *position, std::slice::from_ref(value))?;
                if value.width() != 1 {
                    self.assume_case(slot, value.clone());
                    return None;
                }
                (slot, !value.is_zero())
            }
            Guard::IsNoneOf(position, values) => {
                let slot = operand(self, *position, values)?;
                // A branch on "not zero" teaches all that the comparison would.
                if let [only] = &values[..] {
                    let (only, mut trace) = (self.constant(only.clone()), self.new_trace());
                    self.assume_comparison(slot, Predicate::Ne, only, &mut trace);
                }
                self.assume_default(slot, values.clone());
                return None;
            }
            Guard::Formula(formula, truth) => {
                let operands = reads.of(&self.operands).to_vec();
                (
                    self.formula(formula, &operands, true).filter(|&slot| self.is_boolean(slot))?,
                    *truth,
                )
            }
            Guard::Loop(test) => self.loop_condition(*test, target)?,
        };
        self.assume(condition, truth);
        Some((condition, truth))
    }

    fn is_boolean(&self, slot: Slot) -> bool {
        self.slots[slot].ty == ValueType::Int(1)
    }

    fn assume_case(&mut self, selector: Slot, value: Int) {
        if let Some((condition, truth)) = self.boolean_behind(selector, Predicate::Eq, &value) {
            self.assume(condition, truth);
        }
        self.cases.push(value);
        let view = self.test(selector, Test::Is(Ordinal::new(self.cases.len() - 1)), &[]);
        self.views.push(view);
        self.trace_operand(view, OPERAND_DEPTH);
    }

    pub(super) fn assume_default(&mut self, selector: Slot, mut values: Vec<Int>) {
        values.sort_unstable_by(Int::cmp_unsigned);
        values.dedup();
        self.case_sets.push(values);
        let view = self.test(selector, Test::IsNoneOf(Ordinal::new(self.case_sets.len() - 1)), &[]);
        self.views.push(view);
        self.trace_operand(view, OPERAND_DEPTH);
    }

    /// Opens the views that hold where the one-bit `condition` has this truth value.
    pub(super) fn assume(&mut self, condition: Slot, truth: bool) {
        self.assume_within(condition, truth, &mut self.new_trace());
    }

    fn new_trace(&self) -> Trace {
        Trace { first_slot: Slot::new(self.slots.len()), fuel: CONDITIONS }
    }

    /// A view of the value behind `slot`, on top of the one in force.
    fn test(&mut self, slot: Slot, test: Test, others: &[Slot]) -> Slot {
        let parent = self.read(slot);
        self.view(parent, test, others)
    }

    fn assume_within(&mut self, condition: Slot, truth: bool, trace: &mut Trace) {
        if trace.fuel == 0 {
            return;
        }
        trace.fuel -= 1;
        // The first two cases of every unit are false and true.
        let view = self.test(condition, Test::Is(Ordinal::new(truth.into())), &[]);
        self.views.push(view);
        if let Some(original) = self.original(condition) {
            return self.assume_within(original, truth, trace);
        }
        let Some(node) = self.definition(condition) else { return };
        let operand = |this: &Self, position| this.operand(&node, position);
        match node.kind {
            Kind::Int(IntOp::Compare(predicate), ..) => {
                let predicate = if truth { predicate } else { predicate.negated() };
                let (left, right) = (operand(self, 0), operand(self, 1));
                let place = Place { op: node.op, ..self.place };
                self.at(place, |this| this.assume_comparison(left, predicate, right, trace));
            }
            Kind::Int(op @ (IntOp::And | IntOp::Or), ..) if truth == (op == IntOp::And) => {
                self.assume_within(operand(self, 0), truth, trace);
                self.assume_within(operand(self, 1), truth, trace);
            }
            Kind::Int(IntOp::Xor, ..) => {
                if let Some((position, flips)) = self.beside_literal(&node) {
                    self.assume_within(operand(self, position), truth != flips, trace);
                }
            }
            Kind::Int(IntOp::Select, ..) | Kind::Choose(_) => {
                // `a && b` and `a || b`, spelt as selects.
                for (arm, other) in [(1, 2), (2, 1)] {
                    if self.truth_of(operand(self, other)) == Some(!truth) {
                        self.assume_within(operand(self, 0), arm == 1, trace);
                        return self.assume_within(operand(self, arm), truth, trace);
                    }
                }
            }
            Kind::Merge => self.assume_merged(&node, truth, trace),
            _ => self.trace_operand(view, OPERAND_DEPTH),
        }
    }

    fn truth_of(&self, slot: Slot) -> Option<bool> {
        self.literal(slot).map(|value| !value.is_zero())
    }

    /// For a binary node with a literal operand: the other's position, and whether the literal is set.
    fn beside_literal(&self, node: &Node) -> Option<(usize, bool)> {
        [0, 1]
            .into_iter()
            .find_map(|position| Some((position, self.truth_of(self.operand(node, 1 - position))?)))
    }

    /// `a && b` and `a || b`, spelt as branches: if only one edge can bring this truth value, the
    /// guards on the way to it held.
    fn assume_merged(&mut self, merge: &Node, truth: bool, trace: &mut Trace) {
        let (unit, segment) = (self.unit, merge.segment);
        let incoming = unit.incoming(segment);
        // Round a loop, the values that a guard tested have since been replaced.
        if incoming.len() > CONDITIONS as usize
            || incoming.iter().any(|&edge| unit.edges()[edge].is_backward())
        {
            return;
        }
        let (Some(out), Some(first)) = (merge.out, self.merges[segment]) else { return };
        let index = out.index() - first.index();
        let mut possible = incoming.iter().filter(|&&edge| {
            self.source(edge, index).is_none_or(|source| self.truth_of(source) != Some(!truth))
        });
        let (Some(&edge), None) = (possible.next(), possible.next()) else { return };
        let Some(source) = self.source(edge, index) else { return };
        let fork = unit.dominators().parent(segment);
        let way = std::iter::successors(Some(unit.edges()[edge].from), |&each| {
            unit.dominators().parent(each)
        });
        let edges = way.take_while(|&each| Some(each) != fork).take(CONDITIONS as usize);
        let guards: Vec<_> = (edges.filter_map(|each| self.dominating_edge(each)).chain([edge]))
            .filter_map(|each| self.edges[each].condition)
            .collect();
        for (condition, truth) in guards.into_iter().chain([(source, truth)]) {
            self.assume_within(condition, truth, trace);
        }
    }

    fn assume_comparison(
        &mut self,
        left: Slot,
        predicate: Predicate,
        right: Slot,
        trace: &mut Trace,
    ) {
        self.relate_through_extremes(left, predicate, right);
        for (slot, predicate, other) in
            [(left, predicate, right), (right, predicate.swapped(), left)]
        {
            if self.slots[slot].is_constant {
                continue;
            }
            if let Some(literal) = self.literal(other)
                && let Some((condition, truth)) = self.boolean_behind(slot, predicate, literal)
            {
                self.assume_within(condition, truth, trace);
            }
            let (other, parent) = (self.read(other), self.read(slot));
            let view = self.view(parent, Test::Compares(predicate), &[other]);
            // Alone, a comparison is refuted by its own result. With another, it can say more.
            if parent >= trace.first_slot {
                self.views.push(view);
            }
            self.trace_operand(view, OPERAND_DEPTH);
        }
    }

    /// Records `left predicate right`, and that `i < min(a, b)` means `i < a` and `i < b`.
    pub(super) fn relate_through_extremes(
        &mut self,
        left: Slot,
        predicate: Predicate,
        right: Slot,
    ) {
        use Predicate::*;
        self.relate(left, predicate.relation(), right);
        for (slot, predicate, other) in
            [(left, predicate, right), (right, predicate.swapped(), left)]
        {
            let Some(node) = self.definition(self.original(other).unwrap_or(other)) else {
                continue;
            };
            let Kind::Int(op, ..) = node.kind else { continue };
            if let (IntOp::MinS, Slt | Sle)
            | (IntOp::MinU, Ult | Ule)
            | (IntOp::MaxS, Sgt | Sge)
            | (IntOp::MaxU, Ugt | Uge) = (op, predicate)
            {
                for position in 0..2 {
                    self.relate(slot, predicate.relation(), self.operand(&node, position));
                }
            }
        }
    }

    /// The truth value behind a test such as `extend(condition) != 0`.
    fn boolean_behind(
        &self,
        slot: Slot,
        predicate: Predicate,
        literal: &Int,
    ) -> Option<(Slot, bool)> {
        let slot = self.original(slot).unwrap_or(slot);
        let (condition, when_true) = match self.definition(slot) {
            _ if self.is_boolean(slot) => (slot, Int::from(true)),
            Some(
                node @ Node { kind: Kind::Int(op @ (IntOp::ResizeS | IntOp::ResizeU), ..), .. },
            ) => {
                let extend = if op == IntOp::ResizeS { Int::all_ones } else { Int::one };
                (
                    Some(self.operand(&node, 0)).filter(|&inner| self.is_boolean(inner))?,
                    extend(literal.width()),
                )
            }
            _ => return None,
        };
        let truth = predicate.holds(&when_true, literal);
        (truth != predicate.holds(&Int::zero(literal.width()), literal))
            .then_some((condition, truth))
    }

    /// Carries a new view back to the one variable that its value is computed from.
    fn trace_operand(&mut self, view: Slot, depth: u32) {
        if depth == 0 {
            return;
        }
        let traced = if let Some(original) = self.original(view) {
            self.test(original, Test::Compares(Predicate::Eq), &[view])
        } else {
            let Some(node @ Node { kind: Kind::Int(op, flags, _), .. }) = self.definition(view)
            else {
                return;
            };
            let is_constant = |slot: Slot| self.slots[slot].is_constant;
            let (position, other) =
                match *node.operands.of(&self.operands) {
                    [only] if !is_constant(only) => (0, None),
                    [left, right] if is_constant(left) != is_constant(right) => {
                        if is_constant(right) { (0, Some(right)) } else { (1, Some(left)) }
                    }
                    _ => return,
                };
            let others = [view, other.unwrap_or(view)];
            let test = Test::Produces(op, flags, position as u8);
            let traced = self.test(self.operand(&node, position), test, &others[..op.arity()]);
            // Recomputing the value from what it has just taught would add nothing.
            self.slots[view].basis = self.slots[view].basis.and(Some(traced));
            traced
        };
        self.trace_operand(traced, depth - 1);
    }
}

/// The state of tracing one guard.
struct Trace {
    /// Slots from this one on were made for this guard.
    first_slot: Slot,
    fuel: u32,
}
