//! A program's control flow as flat graphs, one for each function, which all solvers run over.
//!
//! Regions disappear here. A block is cut into *segments* after each op at which control may do
//! something other than fall through, so branches, region ops and calls all become plain edges:
//!
//! ```text
//! ^bb0:                           segment 0: the start of ^bb0; holds a and scf.if
//!   a                                ├──▶ segment 1: the start of the region; holds b and scf.yield
//!   %r = scf.if { b; scf.yield }     │       │
//!   c                                └──▶ segment 2: after scf.if, with parameter %r; holds c
//! ```
//!
//! Code that no path from its function's entry leads to has no segment.

mod build;
mod condition;
mod graph_order;
mod reachability;
mod unit;

pub use condition::{Comparison, Term};
pub(crate) use condition::{Condition, EdgeConditions, decode_guards};
pub use reachability::Reachability;
pub use unit::{
    CallSite, Callee, EdgeId, EdgeKind, FlowEdge, Input, Segment, SegmentId, Start, Unit,
};

use rustc_hash::FxHashMap;

use crate::workers::Workers;
use crate::{Block, Calls, Lists, Op, Program, Table};

crate::handle! {
    /// A [`Unit`] of a [`ControlGraph`]. Unit zero is the code outside all functions.
    pub struct UnitId = "unit";
}

/// The control flow of a whole program. It holds only handles, and does not borrow the program.
#[derive(Debug)]
pub struct ControlGraph {
    units: Table<UnitId, Unit>,
    unit_of: FxHashMap<Op, UnitId>,
    callers: Lists<UnitId, CallId>,
    ops: Table<Op, Option<Position>>,
    blocks: Table<Block, Option<(UnitId, SegmentId)>>,
}

/// Where an op stands in a [`ControlGraph`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// Its function.
    pub unit: UnitId,
    /// Its segment.
    pub segment: SegmentId,
    /// Its position in [`Unit::all_ops`].
    pub index: u32,
}

/// One call of a known function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CallId {
    /// The calling function.
    pub unit: UnitId,
    /// The position in its [`Unit::calls`].
    pub index: u32,
}

impl ControlGraph {
    /// Reads the control flow of `program`, following calls.
    pub fn new(program: &dyn Program) -> Self {
        Self::build(Workers::One(program), Calls::Follow)
    }

    pub(crate) fn build(workers: Workers<'_>, calls: Calls) -> Self {
        let mut built = vec![build::top_level(workers.program(), calls)];
        let mut searched = 0;
        while searched < built.len() {
            let nested: Vec<Op> =
                built[searched..].iter().flat_map(|unit| &unit.nested).copied().collect();
            searched = built.len();
            let found = workers
                .map(&nested, |program, scratch, &op| build::function(program, scratch, op, calls));
            built.extend(found.into_iter().flatten());
        }
        let callables = built.iter().enumerate();
        let unit_of: FxHashMap<_, _> = callables
            .filter_map(|(index, each)| Some((each.unit.callable?, UnitId::new(index))))
            .collect();
        let units: Table<UnitId, Unit> =
            built.into_iter().map(|each| each.resolve_calls(&unit_of)).collect();
        let sites: Vec<_> = units
            .iter()
            .flat_map(|(unit, each)| {
                (0..).zip(&each.calls).filter_map(move |(index, call)| {
                    Some((call.callee.unit()?, CallId { unit, index }))
                })
            })
            .collect();
        let callers = Lists::group(units.len(), sites.iter().copied());
        let mut graph =
            Self { units, unit_of, callers, ops: Table::default(), blocks: Table::default() };
        graph.record_positions();
        graph
    }

    fn record_positions(&mut self) {
        let last = self.units.values().iter().filter_map(|unit| unit.ops.iter().max()).max();
        self.ops.reserve_for(last.copied());
        for (unit, each) in self.units.iter() {
            for (segment, data) in each.segments.iter() {
                if let Start::Block(block) = data.start {
                    self.blocks.set(block, Some((unit, segment)));
                }
                for index in data.ops.range() {
                    self.ops.set(
                        each.ops[index],
                        Some(Position { unit, segment, index: index as u32 }),
                    );
                }
            }
        }
    }

    /// The top-level code, and then each function that has a body.
    pub fn units(&self) -> &Table<UnitId, Unit> {
        &self.units
    }

    /// The body of the function that `callable` defines.
    pub fn unit_of(&self, callable: Op) -> Option<UnitId> {
        self.unit_of.get(&callable).copied()
    }

    /// The known calls of `unit`, in the order of their functions.
    pub fn callers(&self, unit: UnitId) -> &[CallId] {
        &self.callers[unit]
    }

    /// The call that `id` names.
    pub fn call(&self, id: CallId) -> &CallSite {
        &self.units[id.unit].calls[id.index as usize]
    }

    /// Where `op` stands, unless no path leads to it.
    pub fn position(&self, op: Op) -> Option<Position> {
        *self.ops.get(op)?
    }

    /// The first segment of `block`, unless no path leads to it.
    pub fn block_start(&self, block: Block) -> Option<(UnitId, SegmentId)> {
        *self.blocks.get(block)?
    }
}

impl std::ops::Index<UnitId> for ControlGraph {
    type Output = Unit;

    fn index(&self, unit: UnitId) -> &Unit {
        &self.units[unit]
    }
}
