//! Reading the flow graph while it is being made.

use std::any::Any;
use std::sync::Arc;

use super::builder::Draft;
use super::{Builder, InsertionPoint};
use crate::control::{ControlGraph, EdgeId, SegmentId, Unit, UnitId};
use crate::flow::{Evidence, Kind, Node, NodeId, Slot, Test};
use crate::{Constant, Int, Meaning, Op, Program, ValueType};

impl<'a> Builder<'a> {
    /// The program.
    #[inline]
    pub fn program(&self) -> &'a dyn Program {
        self.program
    }

    /// The control flow of the whole program.
    pub fn control_graph(&self) -> &'a Arc<ControlGraph> {
        self.graph
    }

    /// The `T` that a refiner has [prepared](super::Refiner::prepare) for all functions.
    pub fn shared<T: Any + Send + Sync>(&self) -> Option<Arc<T>> {
        self.shared.get()
    }

    /// The number of the function.
    pub fn unit_id(&self) -> UnitId {
        self.id
    }

    /// The control flow of the function.
    #[inline]
    pub fn unit(&self) -> &'a Unit {
        self.unit
    }

    /// Where new nodes go.
    #[inline]
    pub fn point(&self) -> InsertionPoint {
        self.point
    }

    /// The point at which new nodes stand beside that of `slot`, with its op and the present origin.
    pub fn point_of(&self, slot: Slot) -> InsertionPoint {
        let Draft { segment, phase, .. } = self.drafts[self.draft_id(slot)];
        let op = self.node(slot).op;
        InsertionPoint { segment, phase, op, origin: self.point.origin }
    }

    /// The type of `slot`.
    #[inline]
    pub fn ty(&self, slot: Slot) -> ValueType {
        self.slots[slot].ty
    }

    /// The slot that the pi-node `slot` is a name of. Any other slot is its own root.
    #[inline]
    pub fn root(&self, slot: Slot) -> Slot {
        self.slots[slot].root
    }

    /// One slot for the value behind `slot`, its pi-nodes and its copies.
    #[inline]
    pub fn identity(&self, slot: Slot) -> Slot {
        self.slots[self.root(slot)].identity
    }

    /// The node that computes `slot` itself.
    #[inline]
    pub fn node(&self, slot: Slot) -> Node {
        self.nodes[self.draft_id(slot)]
    }

    /// The node that computes the [`root`](Self::root) of `slot`.
    #[inline]
    pub fn definition(&self, slot: Slot) -> Node {
        self.node(self.root(slot))
    }

    /// The slots that `node` reads. [`Kind`] says what they are.
    #[inline]
    pub fn operands(&self, node: &Node) -> &[Slot] {
        node.operands.of(&self.operands)
    }

    /// The meaning of a [`Kind::Compute`] node.
    #[inline]
    pub fn meaning(&self, node: &Node) -> Option<&Meaning> {
        let Kind::Compute(meaning) = node.kind else { return None };
        Some(&self.meanings[meaning as usize])
    }

    /// The integer that a [`Test::Is`] pi-node tests for.
    pub fn case(&self, node: &Node) -> Option<&Int> {
        let Kind::Pi(Test::Is(case)) = node.kind else { return None };
        Some(&self.cases[case.index()])
    }

    /// Whether the value behind `slot` is a constant by definition.
    #[inline]
    pub fn is_constant(&self, slot: Slot) -> bool {
        self.slots[slot].is_constant
    }

    /// The integer that the value behind `slot` is by definition.
    #[inline]
    pub fn literal(&self, slot: Slot) -> Option<&Int> {
        if !self.is_constant(slot) {
            return None;
        }
        match self.meaning(&self.definition(slot))? {
            Meaning::Constant(Constant::Int(value)) => Some(value),
            _ => None,
        }
    }

    /// The slot that the value behind `slot` is a copy of.
    #[inline]
    pub fn original(&self, slot: Slot) -> Option<Slot> {
        let node = self.definition(slot);
        let Meaning::Copy(position) = self.meaning(&node)? else { return None };
        Some(self.operands(&node)[*position])
    }

    /// Whether `slot` is a pi-node that only passes on what others say, and is no guard's own.
    #[inline]
    pub fn is_consequence(&self, slot: Slot) -> bool {
        use Evidence::{Bound, Recomputed};
        matches!(self.node(slot).kind, Kind::Pi(Test::Agrees(Recomputed | Bound)))
    }

    /// The merges of a segment whose parameters have been lowered: each parameter that may differ
    /// from one edge to another, and then each [`variable`](Self::variable).
    #[inline]
    pub fn merges(&self, segment: SegmentId) -> &[Slot] {
        self.segments[segment].variables.of(&self.variables)
    }

    /// The slot that `edge` feeds `merge`, if it has been lowered and passes a known one.
    pub fn input(&self, merge: Slot, edge: EdgeId) -> Option<Slot> {
        let mut inputs = self.inputs(merge).map(|input| &self.nodes[input]);
        self.operands(inputs.find(|input| input.kind == Kind::Input(edge))?).first().copied()
    }

    #[inline]
    pub(super) fn inputs(&self, merge: Slot) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.slots[merge].last_input, |&id| self.drafts[id].previous_input)
    }

    #[inline]
    pub(super) fn draft_id(&self, slot: Slot) -> NodeId {
        self.slots[slot].draft.expect("a slot is defined before it is read")
    }

    /// An op to put nodes down to at the start of `segment`.
    pub(super) fn op_entering(&self, segment: SegmentId) -> Option<Op> {
        let unit = self.unit;
        let from = unit.incoming(segment).first().map(|&edge| unit.edges()[edge].from);
        from.and_then(|from| unit.ops(from).last().copied()).or(unit.callable())
    }

    #[inline]
    pub(super) fn is_boolean(&self, slot: Slot) -> bool {
        self.ty(slot) == ValueType::Int(1)
    }

    /// Whether `slot` holds an integer that is more than a truth value.
    #[inline]
    pub(super) fn is_number(&self, slot: Slot) -> bool {
        self.ty(slot).width().is_some_and(|width| width > 1)
    }

    pub(super) fn truth_of(&self, slot: Slot) -> Option<bool> {
        self.literal(slot).map(|value| !value.is_zero())
    }
}
