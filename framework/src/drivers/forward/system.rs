//! A flow graph as the engine sees it.

use std::ops::Range;

use crate::Table;
use crate::control::{EdgeId, SegmentId, Unit};
use crate::engine::{End, Role, System};
use crate::flow::{FlowGraph, Kind, Loop, LoopId, NodeId, Slot};

impl System for FlowGraph {
    const HAS_GATES: bool = true;

    fn node_count(&self) -> usize {
        self.nodes.len()
    }

    fn slot_count(&self) -> usize {
        self.slots.len()
    }

    #[inline]
    fn node(&self, id: NodeId) -> (Role, SegmentId) {
        let node = &self.nodes[id];
        let role = match (node.kind, node.out) {
            (Kind::Input(_), Some(merge)) => Role::Input(merge),
            (Kind::Merge, Some(out)) => Role::Merge(out),
            (Kind::Sibling, Some(out)) => Role::Sibling(out),
            (_, Some(out)) => Role::Compute(out),
            (Kind::Gate(edge), _) => Role::Gate(edge),
            (Kind::Latch(each), _) => Role::Latch(each),
            (Kind::Call(call), _) => Role::Call(call),
            (Kind::Exit, _) => Role::Exit,
            _ => Role::Header,
        };
        (role, node.segment)
    }

    #[inline]
    fn definer(&self, slot: Slot) -> NodeId {
        self.slots[slot].node
    }

    #[inline]
    fn users(&self, slot: Slot) -> &[NodeId] {
        &self.users[slot]
    }

    #[inline]
    fn inputs(&self, merge: Slot) -> &[NodeId] {
        &self.merge_inputs[merge]
    }

    #[inline]
    fn loops(&self) -> &Table<LoopId, Loop> {
        &self.loops
    }

    #[inline]
    fn loop_around(&self, node: NodeId) -> Option<LoopId> {
        self.segments[self.nodes[node].segment].inner
    }

    fn boundary(&self, end: End) -> &[Slot] {
        if end == End::Entry { self.arguments } else { self.results }.of(&self.operands)
    }

    /// The entry's header is the function's first node.
    fn entry_readers(&self) -> impl Iterator<Item = NodeId> {
        // A refiner may put nodes among the arguments, and tighten those that the boundary names.
        let entry = self.nodes_of(Unit::ENTRY).skip(1).map(NodeId::new);
        let arguments = entry.filter(|&each| matches!(self.nodes[each].kind, Kind::Argument));
        [NodeId::new(0)].into_iter().chain(arguments.take(self.boundary(End::Entry).len()))
    }

    fn sent(&self, call: u32) -> &[Slot] {
        self.operands(&self.nodes[self.calls[call as usize]])
    }

    /// A call ends its segment, so all that follows it there is about its edges.
    fn return_readers(&self, call: u32) -> impl Iterator<Item = NodeId> {
        let site = self.calls[call as usize];
        let rest = (site.index() + 1..self.nodes_of(self.nodes[site].segment).end).map(NodeId::new);
        rest.filter(|&each| matches!(self.nodes[each].kind, Kind::Gate(_) | Kind::Returned(_)))
    }

    #[inline]
    fn edge_of_input(&self, input: NodeId) -> Option<EdgeId> {
        Some(self.edge_of(input))
    }

    #[inline]
    fn inputs_along(&self, edge: EdgeId) -> &[NodeId] {
        &self.edge_inputs[edge]
    }

    #[inline]
    fn nodes_of(&self, segment: SegmentId) -> Range<usize> {
        self.segments[segment].nodes.range()
    }
}
