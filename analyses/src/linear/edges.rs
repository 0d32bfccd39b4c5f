//! The edges of a function that may be taken. They are listed once, so that no question has to go
//! through all the edges of a wide merge.

use regionflow_framework::Guard;
use regionflow_framework::control::{EdgeId, EdgeKind, SegmentId, Unit, UnitId};
use regionflow_framework::handle::Lists;
use rustc_hash::FxHashSet;

use super::function::{Function, Known, PlacedOp};

pub(super) struct TakenEdges {
    /// By their targets. The forward edges come first.
    incoming: Lists<SegmentId, EdgeId>,
    /// The targets of edges that go back to a segment which does not dominate them.
    irreducible: FxHashSet<SegmentId>,
}

impl TakenEdges {
    pub fn new(id: UnitId, unit: &Unit, known: &dyn Known) -> Self {
        let taken = unit.edges().iter().filter(|&(edge, _)| known.takes(id, edge));
        let backward = taken.clone().map(|it| it.1).filter(|flow| flow.is_backward());
        let irreducible = backward.filter(|flow| !unit.dominators().dominates(flow.to, flow.from));
        Self {
            irreducible: irreducible.map(|flow| flow.to).collect(),
            incoming: Lists::group(unit.segments().len(), taken.map(|(edge, it)| (it.to, edge))),
        }
    }
}

impl<'a> Function<'a> {
    /// The edges into `segment` that may be taken.
    pub fn edges_into(&self, segment: SegmentId) -> impl ExactSizeIterator<Item = EdgeId> {
        self.taken.incoming[segment].iter().copied()
    }

    /// The same edges, split into those from earlier segments and those that go back.
    pub fn forward_and_backward(&self, segment: SegmentId) -> (&[EdgeId], &[EdgeId]) {
        let all = &self.taken.incoming[segment];
        all.split_at(all.partition_point(|&edge| !self.unit.edges()[edge].is_backward()))
    }

    /// Whether `segment` heads a loop that can be entered elsewhere too.
    pub fn is_irreducible(&self, segment: SegmentId) -> bool {
        self.taken.irreducible.contains(&segment)
    }

    /// The edge by which every run first enters `segment`.
    pub fn entry_edge(&self, segment: SegmentId) -> Option<EdgeId> {
        let (&[only], _) = self.forward_and_backward(segment) else { return None };
        (!self.is_irreducible(segment)).then_some(only)
    }

    /// The entry edges of `segment` and of the segments that dominate it, nearest first, with those
    /// segments.
    pub fn dominating_edges(
        &self,
        segment: SegmentId,
    ) -> impl Iterator<Item = (SegmentId, Option<EdgeId>)> {
        std::iter::successors(Some(segment), |&each| self.unit.dominators().parent(each))
            .map(|each| (each, self.entry_edge(each)))
    }

    /// The guard of `edge`, and where to read it.
    pub fn guard(&self, edge: EdgeId) -> Option<(PlacedOp, &'a Guard)> {
        let flow = &self.unit.edges()[edge];
        let EdgeKind::Described { op, guard, .. } = &flow.kind else { return None };
        self.is_ordered(flow.from).then_some((PlacedOp { op: *op, segment: flow.from }, guard))
    }
}
