//! What the engine knows about one instance of a function so far.

use smallvec::SmallVec;

use super::history::Event;
use super::instances::Link;
use super::worklist::Worklist;
use super::{InstanceId, System};
use crate::control::{EdgeId, SegmentId, Unit};
use crate::flow::{LoopId, NodeId, Slot};
use crate::{Diagnostic, Table};

/// The facts of a function's slots. One that control has not reached, or that is empty, has none.
pub(super) type Facts<F> = Table<Slot, Option<F>>;

#[derive(Clone)]
pub(crate) struct State<F> {
    /// It is empty until the first turn, and so are the marks.
    pub(super) facts: Facts<F>,
    pub(super) segments: Table<SegmentId, SegmentState>,
    pub taken: Table<EdgeId, bool>,
    /// For each call, the instances that it leads to.
    pub links: Vec<SmallVec<[Link; 1]>>,
    pub(super) marks: Table<NodeId, Marks>,
    pub(super) loops: Table<LoopId, LoopState>,
    /// The nodes whose operands have changed.
    pub(super) dirty: Worklist,
    /// The loops into which a narrowed fact flows.
    pub(super) stale_loops: Worklist,
    /// The calls whose arguments or reachability have changed since the last round.
    pub(super) changed_calls: Vec<u32>,
    pub(super) exit_changed: bool,
    pub(super) equations: u64,
    pub(super) steps: u64,
    pub(super) widenings: u64,
    /// Set once the engine has given up on the function.
    pub failure: Option<Box<Diagnostic>>,
    /// Each widening, narrowing and restart of a merge or a summary, and on request every change.
    pub events: Vec<Event<F>>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct SegmentState {
    pub is_reached: bool,
    /// How many edges that can bring control here for the first time are taken.
    pub entries: u32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct LoopState {
    pub restarts: u8,
    /// How often the engine has gone round it.
    pub passes: u32,
}

/// What decides when a merge is widened.
#[derive(Clone, Copy, Default)]
pub(super) struct Marks {
    /// For an input, whether it has passed a fact.
    pub has_passed: bool,
    /// For a merge, how often it has grown along back edges.
    pub growths: u8,
    /// For a merge, how many edges have grown it with the first fact that they passed.
    pub arrivals: u8,
}

impl<F> State<F> {
    /// The state before anything is known, with the first nodes waiting to be looked at.
    pub(super) fn new<S: System>(unit: &Unit, system: &S, links: Vec<SmallVec<[Link; 1]>>) -> Self {
        let mut dirty = Worklist::new(system.node_count());
        dirty.insert_all(0..if S::HAS_GATES { 1 } else { system.node_count() });
        let (segments, edges) =
            if S::HAS_GATES { (unit.segments().len(), unit.edges().len()) } else { (0, 0) };
        Self {
            facts: Table::default(),
            segments: Table::filled(segments, SegmentState::default()),
            taken: Table::filled(edges, false),
            links,
            marks: Table::default(),
            loops: Table::filled(system.loops().len(), LoopState::default()),
            dirty,
            stale_loops: Worklist::new(system.loops().len()),
            changed_calls: Vec::new(),
            exit_changed: false,
            equations: system.node_count() as u64,
            steps: 0,
            widenings: 0,
            failure: None,
            events: Vec::new(),
        }
    }

    /// Makes the large tables. That waits for a turn, which any thread may take and many instances
    /// never get.
    pub(super) fn allocate<S: System>(&mut self, system: &S) {
        if self.marks.is_empty() {
            self.facts = (0..system.slot_count()).map(|_| None).collect();
            self.marks = Table::filled(system.node_count(), Marks::default());
        }
    }

    #[inline]
    pub fn fact(&self, slot: Slot) -> Option<&F> {
        self.facts.get(slot)?.as_ref()
    }

    pub(super) fn is_linked(&self, call: u32, callee: InstanceId) -> bool {
        self.links[call as usize].iter().any(|link| link.callee == callee)
    }

    /// Whether control reaches `segment`, as far as the system has gates to tell.
    #[inline]
    pub fn reaches(&self, segment: SegmentId) -> bool {
        self.segments.get(segment).is_none_or(|state| state.is_reached)
    }
}
