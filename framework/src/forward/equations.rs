//! One function as a system of equations over *slots*, which is what the solver iterates.
//!
//! A slot holds one fact: that of a value, of a value under a guard (a *view*), or of a derived
//! step. Each node computes one slot, or one bit of reachability. Nodes are numbered in the order of
//! their segments, so a loop is a run of numbers and only a loop's back edges point backwards.

use std::ops::Range;

use crate::control::{EdgeId, SegmentId};
use crate::handle::Span;
use crate::{Flags, Int, IntOp, Lists, Meaning, Op, Predicate, Relation, Table, Value, ValueType};

crate::handle! {
    pub(super) struct Slot = "slot";
}
crate::handle! {
    pub(super) struct NodeId = "node";
}
crate::handle! {
    /// The position of a result among its op's, or of an argument among its function's.
    pub(super) struct Ordinal = "#";
}
crate::handle! {
    /// A loop. The numbers are the positions of the unit's components.
    pub(super) struct LoopId = "loop";
}

pub(super) struct Equations {
    pub nodes: Table<NodeId, Node>,
    pub slots: Table<Slot, SlotData>,
    /// The operands of all nodes and ops.
    pub operands: Vec<Slot>,
    /// For each of the unit's ops, the slots that it reads.
    pub reads: Vec<Span>,
    pub users: Lists<Slot, NodeId>,
    /// For the slot of each merge, its input nodes.
    pub merge_inputs: Lists<Slot, NodeId>,
    pub meanings: Vec<Meaning>,
    /// The integers that views test for.
    pub cases: Vec<Int>,
    pub case_sets: Vec<Vec<Int>>,
    pub segments: Table<SegmentId, SegmentNodes>,
    pub gates: Table<EdgeId, NodeId>,
    pub edge_inputs: Lists<EdgeId, NodeId>,
    pub loops: Table<LoopId, Loop>,
    /// For each of the unit's calls, its node.
    pub calls: Vec<NodeId>,
    /// The slots of the function's arguments.
    pub arguments: Span,
    /// The slots of the function's results.
    pub results: Span,
    pub definitions: Vec<Definition>,
}

/// Where a value's own fact is kept.
#[derive(Clone, Copy)]
pub(super) struct Definition {
    pub value: Value,
    pub slot: Slot,
    /// The segment that defines the value. A forwarded value may share an earlier segment's slot.
    pub segment: SegmentId,
}

#[derive(Clone, Copy)]
pub(super) struct SlotData {
    pub ty: ValueType,
    /// The node that computes it.
    pub node: NodeId,
    /// For a view, the slot of the value that it looks at. Otherwise the slot itself.
    pub root: Slot,
}

#[derive(Clone, Copy)]
pub(super) struct SegmentNodes {
    pub nodes: Span,
    /// The innermost loop that holds the segment, and the outermost.
    pub inner: Option<LoopId>,
    pub outer: Option<LoopId>,
}

#[derive(Clone, Copy)]
pub(super) struct Loop {
    /// Its nodes, of which the last is its latch.
    pub nodes: Span,
    pub head: SegmentId,
    pub parent: Option<LoopId>,
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub kind: Kind,
    pub segment: SegmentId,
    pub out: Option<Slot>,
    pub operands: Span,
    /// The op that it comes from.
    pub op: Option<Op>,
    /// Which result or argument it computes. `None` for a derived step.
    pub ordinal: Option<Ordinal>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// Whether the segment is reached. It is the segment's first node.
    Header,
    /// Whether an edge is taken: its source is reached and none of the operands, its views, is empty.
    Gate(EdgeId),
    /// Passes its operand, or an unknown value if it has none, along an edge into the merge `out`.
    Input(EdgeId),
    /// The join of its live inputs.
    Merge,
    /// The end of a loop, from which the ascent goes round again.
    Latch(LoopId),
    /// An argument of the function.
    Argument,
    /// A call, by its position among the unit's. The operands are the arguments.
    Call(u32),
    /// A result of the call that returns along this edge.
    Returned(EdgeId),
    /// The function's exit. The operands are its results.
    Exit,
    /// A value that nothing defines.
    Unknown,
    /// An integer operation.
    Int(IntOp, Flags, Relation),
    /// Any other computation, by the position of its meaning.
    Compute(u32),
    /// A further result of the preceding op of unknown meaning, whose node computes it too.
    Sibling,
    /// A select. After the usual three operands come this many views for the first arm, then those
    /// for the second. An arm with an empty view is never chosen.
    Choose(u32),
    /// The first operand, as far as it passes a test.
    View(Test),
}

/// What a view learns. Further operands of the node supply the facts that it names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Test {
    /// The value is the case at this position.
    Is(Ordinal),
    /// The value is outside the set of cases at this position.
    IsNoneOf(Ordinal),
    /// The value compares this way with the second operand.
    Compares(Predicate),
    /// The value stands at this position in an operation that gives the second operand. A third
    /// operand is the operation's other.
    Produces(IntOp, Flags, u8),
    /// The second operand is another fact about the same value. The value may be poison, about which
    /// two facts can disagree, so this view is never empty.
    Agrees(Evidence),
}

/// Where a second fact about a value comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Evidence {
    /// Its op, on operands that a guard has since narrowed.
    Recomputed,
    /// The number of trips of a loop.
    TripCount,
    /// The join of its views on each way that leads here.
    EachWay,
}

impl Equations {
    #[inline]
    pub fn operands(&self, node: &Node) -> &[Slot] {
        node.operands.of(&self.operands)
    }

    /// The node that computes `slot`.
    #[inline]
    pub fn definer(&self, slot: Slot) -> NodeId {
        self.slots[slot].node
    }

    pub fn all_nodes(&self) -> Range<usize> {
        0..self.nodes.len()
    }

    /// The loop whose head is `segment`.
    #[inline]
    pub fn loop_headed_by(&self, segment: SegmentId) -> Option<LoopId> {
        self.segments[segment].inner.filter(|&inner| self.loops[inner].head == segment)
    }

    /// The edge of an input node.
    #[inline]
    pub fn edge_of(&self, input: NodeId) -> EdgeId {
        let Kind::Input(edge) = self.nodes[input].kind else {
            unreachable!("a merge lists inputs")
        };
        edge
    }

    /// The slot under whose values `slot` is reported. A merge that a trip count bounds has no value
    /// of its own, and goes by its bounded view's.
    pub fn shown_as(&self, slot: Slot) -> Slot {
        if self.nodes[self.definer(slot)].kind == Kind::Merge {
            self.slots[slot].root
        } else {
            slot
        }
    }

    /// For each slot, the values whose own fact it holds.
    pub fn values_by_slot(&self) -> Lists<Slot, Value> {
        Lists::group(self.slots.len(), self.definitions.iter().map(|each| (each.slot, each.value)))
    }
}

impl Loop {
    #[inline]
    pub fn latch(&self) -> NodeId {
        NodeId::new(self.nodes.range().end - 1)
    }
}
