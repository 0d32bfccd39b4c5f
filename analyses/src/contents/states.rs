//! Memory SSA with one variable for each allocation that does not escape, and one for all the rest.
//!
//! A search for what a slot holds thus never meets a store to another. The states of each variable
//! are listed along the preorder of the dominator tree, so that one bisection finds the state at
//! any point, and a phi's operands cost nothing until they are asked for.

use regionflow_framework::control::{SegmentId, Start, Unit, UnitId};
use regionflow_framework::handle::{Lists, Table};
use regionflow_framework::{Op, Program, Value};
use rustc_hash::FxHashMap;

use crate::alias::{Aliases, Buffer, MemoryLocation};

regionflow_framework::handle! {
    pub(super) struct StateId = "state";
}
regionflow_framework::handle! {
    pub(super) struct PartitionId = "partition";
}

/// A part of memory that no other overlaps.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Partition {
    Private(Value),
    Escaped,
}

impl Partition {
    pub fn of(aliases: &Aliases, location: &MemoryLocation) -> Self {
        match location.buffer() {
            Some(buffer @ Buffer::Allocation(value)) if !aliases.escapes(buffer) => {
                Self::Private(value)
            }
            _ => Self::Escaped,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum State {
    Entry,
    Phi(SegmentId),
    /// An op that may write, and the state before it.
    Def(Op, StateId),
}

/// A point in a function: the place of its segment in the preorder, and its own in the segment.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Point(u32, u32);

const TOP: u32 = 0;
const PHI: u32 = 1;
/// An op with regions may write again as each of them starts, and before it ends.
const RESUMED: u32 = 2;
const FIRST_OP: u32 = 3;

/// The steps that one function may still take.
pub(super) struct Fuel(pub usize);

impl Fuel {
    pub fn spend(&mut self, steps: usize) -> Option<()> {
        self.0 = self.0.checked_sub(steps)?;
        Some(())
    }
}

pub(super) struct States {
    pub states: Table<StateId, State>,
    /// For each segment, its place in the preorder and that of the first which it does not dominate.
    spans: Table<SegmentId, (u32, u32)>,
    /// For each partition, the points at which its state changes, in order.
    changes: Table<PartitionId, Vec<(Point, StateId)>>,
}

type Write = (SegmentId, u32, Op);

impl States {
    const ENTRY: StateId = StateId::new(0);

    /// The states of `partitions` in the function `id`, unless the fuel runs out.
    pub fn new(
        program: &dyn Program,
        aliases: &Aliases,
        id: UnitId,
        partitions: &FxHashMap<Partition, PartitionId>,
        fuel: &mut Fuel,
    ) -> Option<Self> {
        let unit = &aliases.graph()[id];
        let writes = writes(program, aliases, id, partitions, fuel)?;
        let frontiers = frontiers(unit, fuel)?;
        let (states, changes) = (vec![State::Entry].into(), Table::default());
        let mut all = Self { states, spans: spans(unit), changes };
        // For each segment, the latest partition that got a phi there.
        let mut placed = Table::<SegmentId, _>::filled(unit.segments().len(), None);
        let (mut events, mut pending) = (Vec::new(), Vec::new());
        for partition in (0..partitions.len()).map(PartitionId::new) {
            events.extend(writes[partition].iter().map(|&(at, index, op)| (at, index, Some(op))));
            pending.extend(writes[partition].iter().map(|write| write.0));
            pending.dedup();
            while let Some(segment) = pending.pop() {
                fuel.spend(frontiers[segment].len())?;
                for &join in &frontiers[segment] {
                    if placed[join].replace(partition) != Some(partition) {
                        events.push((join, PHI, None));
                        pending.push(join);
                    }
                }
            }
            events.sort_unstable_by_key(|&(segment, index, _)| (all.spans[segment].0, index));
            all.chain(events.drain(..));
        }
        Some(all)
    }

    /// Adds the next partition, from its phis and defs in preorder.
    fn chain(&mut self, events: impl Iterator<Item = (SegmentId, u32, Option<Op>)>) {
        let mut changes = vec![(Point(0, TOP), Self::ENTRY)];
        // The states that dominate the point in hand, each with the end of its subtree.
        let mut open: Vec<(u32, StateId)> = Vec::new();
        let innermost = |open: &[(u32, StateId)]| open.last().map_or(Self::ENTRY, |it| it.1);
        for event in events.map(Some).chain([None]) {
            let (start, end) = event.map_or((u32::MAX, u32::MAX), |it| self.spans[it.0]);
            while let Some((closed, _)) = open.pop_if(|last| last.0 <= start) {
                changes.push((Point(closed, TOP), innermost(&open)));
            }
            let Some((segment, index, op)) = event else { break };
            let state = op.map_or(State::Phi(segment), |op| State::Def(op, innermost(&open)));
            let state = self.states.push(state);
            changes.push((Point(start, index), state));
            open.push((end, state));
        }
        self.changes.push(changes);
    }

    /// The state just before the op at `index` in `segment`.
    pub fn before(&self, partition: PartitionId, segment: SegmentId, index: u32) -> StateId {
        let (changes, point) =
            (&self.changes[partition], Point(self.spans[segment].0, FIRST_OP + index));
        changes[changes.partition_point(|change| change.0 < point) - 1].1
    }

    pub fn at_end(&self, partition: PartitionId, segment: SegmentId) -> StateId {
        self.before(partition, segment, u32::MAX - FIRST_OP)
    }
}

fn spans(unit: &Unit) -> Table<SegmentId, (u32, u32)> {
    let (dominators, mut spans) = (unit.dominators(), Table::filled(unit.segments().len(), (0, 0)));
    for (start, &segment) in dominators.preorder().iter().enumerate().rev() {
        let end = (start as u32 + 1).max(spans[segment].1);
        spans[segment] = (start as u32, end);
        if let Some(parent) = dominators.parent(segment) {
            spans[parent].1 = end.max(spans[parent].1);
        }
    }
    spans
}

/// The dominance frontier of each segment, by the method of Cooper, Harvey and Kennedy.
fn frontiers(unit: &Unit, fuel: &mut Fuel) -> Option<Lists<SegmentId, SegmentId>> {
    let (count, dominators) = (unit.segments().len(), unit.dominators());
    let (mut pairs, mut latest) = (Vec::new(), Table::<SegmentId, _>::filled(count, None));
    for join in unit.segments().keys().filter(|&it| unit.incoming(it).len() > 1) {
        for &edge in unit.incoming(join) {
            let mut runner = Some(unit.edges()[edge].from);
            while let Some(segment) = runner.filter(|_| runner != dominators.parent(join))
                && latest[segment].replace(join) != Some(join)
            {
                fuel.spend(1)?;
                pairs.push((segment, join));
                runner = dominators.parent(segment);
            }
        }
    }
    Some(Lists::group(count, pairs.iter().copied()))
}

/// For each partition, the points at which an op may write it.
fn writes(
    program: &dyn Program,
    aliases: &Aliases,
    id: UnitId,
    partitions: &FxHashMap<Partition, PartitionId>,
    fuel: &mut Fuel,
) -> Option<Lists<PartitionId, Write>> {
    let (graph, mut pairs) = (aliases.graph(), Vec::new());
    let mut add = |write: Write| {
        let (locations, before) = (aliases.footprint(write.2).writes(), pairs.len());
        if locations.iter().any(MemoryLocation::is_everything) {
            pairs.extend(partitions.values().map(|&partition| (partition, write)));
        } else {
            for location in locations {
                let own = partitions.get(&Partition::of(aliases, location)).map(|&it| (it, write));
                pairs.extend(own.filter(|own| !pairs[before..].contains(own)));
            }
        }
        fuel.spend(pairs.len() - before)
    };
    for (segment, data) in graph[id].segments().iter() {
        if let Start::After(op) | Start::Within(op) = data.start
            && !program.regions(op).is_empty()
        {
            add((segment, RESUMED, op))?;
        }
        let ops = graph[id].ops(segment);
        (FIRST_OP..).zip(ops).try_for_each(|(index, &op)| add((segment, index, op)))?;
        // An op whose regions are in this function suspends its segment.
        let Some(&last) = ops.last().filter(|_| data.suspends) else { continue };
        for &region in program.regions(last).iter() {
            let start = program.blocks(region).first().and_then(|&entry| graph.block_start(entry));
            if let Some((_, start)) = start.filter(|start| start.0 == id) {
                add((start, RESUMED, last))?;
            }
        }
    }
    Some(Lists::group(partitions.len(), pairs.iter().copied()))
}
