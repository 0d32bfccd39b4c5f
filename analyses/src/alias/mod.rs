//! Which memory each op touches, and whether two places can overlap.
//!
//! Every pointer is traced through views and offsets to a [`Buffer`], and every access to a
//! [`MemoryLocation`] in one. Two locations are apart when
//!
//! - their buffers are different allocations or globals;
//! - one is in an allocation whose address never gets out, and the other is not;
//! - one is in an allocation, and the other comes from an argument of the same function;
//! - one is in a private global whose address never gets out, and the other is not;
//! - the program says so, of an argument or of the results of one op;
//! - they count from one pointer, and their indices or offsets cannot meet: `i` and `i + 1`,
//!   `2 * i` and `2 * j + 1`, two whose bounds are disjoint, or two that are proved to differ.
//!
//! Anything else may overlap, two arguments included.

mod apart;
mod callees;
mod index;
mod location;
mod parts;
mod read;
mod sums;
mod trace;

pub use location::{MemoryLocation, Overlap, Spot, Trip};
pub(crate) use parts::part_size;
pub(crate) use read::leaks;

use std::ops::Range;
use std::sync::Arc;

use regionflow_framework::control::{ControlGraph, SegmentId, UnitId};
use regionflow_framework::handle::Table;
use regionflow_framework::{Bounds, Op, Program, Value, Variable};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use callees::Writes;
use index::Interval;
use location::Address;
use sums::Sums;

use crate::paged::{Paged, Sparse};

/// The memory that a pointer points into, as far back as it can be traced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Buffer {
    /// What an op allocated as this result. In a loop, that is a new buffer on each trip.
    Allocation(Value),
    /// The variable that this op defines.
    Global(Op),
    /// Whatever this argument of a function points into.
    Argument(Value),
    /// Whatever this value points into.
    Unknown(Value),
}

/// A segment of one function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SegmentRef {
    /// The function.
    pub unit: UnitId,
    /// The segment.
    pub segment: SegmentId,
}

/// The memory that an op may touch. A call's includes what its callee does.
#[derive(Clone, Debug, Default)]
pub struct Footprint {
    /// Those that it reads, and then those that it writes.
    locations: SmallVec<[MemoryLocation; 1]>,
    reads: usize,
    transfer: Option<Transfer>,
    /// Whether it writes nothing but what the body that it calls does.
    only_calls: bool,
}

/// An op that does nothing but move one value from or to its only location.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transfer {
    /// It reads its only result.
    Load,
    /// It writes the operand at this position.
    Store(u32),
}

impl Footprint {
    /// What the op may read.
    pub fn reads(&self) -> &[MemoryLocation] {
        &self.locations[..self.reads]
    }

    /// What the op may write or free.
    pub fn writes(&self) -> &[MemoryLocation] {
        &self.locations[self.reads..]
    }

    /// Whether the op is a plain load or store.
    pub fn transfer(&self) -> Option<Transfer> {
        self.transfer
    }

    /// Whether the op leaves memory alone.
    pub fn is_empty(&self) -> bool {
        self.locations.is_empty()
    }
}

/// The alias analysis of a whole program. It holds only handles, and does not borrow the program.
#[derive(Debug)]
pub struct Aliases {
    graph: Arc<ControlGraph>,
    /// The numbers of the functions that it covers: all, unless it is one of several parts.
    units: Range<usize>,
    values: Paged<Value, Definition>,
    /// The operands that were read before any definition of theirs.
    used_early: Vec<Value>,
    /// Where values point, if more is known than that they point somewhere.
    addresses: Sparse<Value, Option<Address>>,
    footprints: Sparse<Op, Footprint>,
    sums: Sums,
    /// The bounds of the operands that go into addresses, which hold only where their op stands.
    bounds: FxHashMap<Op, SmallVec<[Interval; 3]>>,
    /// For each segment, the nearest op around it that may run it at any time: a function, a
    /// parallel loop, or an op that is not described.
    enclosures: Paged<UnitId, Table<SegmentId, Option<Op>>>,
    /// Where the ops stand that are no longer where the graph has them.
    moved: FxHashMap<Op, SegmentRef>,
    /// The pairs of accesses whose indices were proved to differ, in both orders.
    apart: FxHashSet<(Op, Op)>,
    /// The globals of which something is known. One whose address gets out is private no more.
    variables: Arc<FxHashMap<Op, Variable>>,
    /// The globals whose address these functions let out, until `variables` takes note of that.
    leaked: FxHashSet<Op>,
    /// What a call of each function may write. It is empty until that has been worked out.
    callees: Arc<Table<UnitId, Writes>>,
}

/// What is known of one value.
#[derive(Clone, Debug, Default)]
struct Definition {
    /// The segment that defines it, once that has been read.
    home: Option<SegmentId>,
    enclosure: Option<Op>,
    is_argument: bool,
    /// For an argument, whether the program says that nothing else reaches its memory.
    is_unaliased: bool,
    /// The op that says that its other results reach none of this one's memory.
    distinct_by: Option<Op>,
    /// For an allocation or an argument, whether its address gets out.
    escapes: bool,
}

/// The signed bounds of an op's operand, by its position, where the op stands.
type OperandBounds<'a> = &'a dyn Fn(Op, usize) -> Option<Bounds>;

impl Aliases {
    /// Reads `program`, and compares indices by their arithmetic alone.
    pub fn new(program: &dyn Program, graph: Arc<ControlGraph>) -> Self {
        Self::read_program(program, graph, None)
    }

    /// Also tells indices apart by their ranges: `bounds(op, position)` bounds that operand
    /// whenever `op` runs.
    pub fn with_bounds(
        program: &dyn Program,
        graph: Arc<ControlGraph>,
        bounds: impl Fn(Op, usize) -> Option<Bounds>,
    ) -> Self {
        Self::read_program(program, graph, Some(&bounds))
    }

    /// The control flow that this was read from.
    pub fn graph(&self) -> &Arc<ControlGraph> {
        &self.graph
    }

    /// Where `op` stands, unless no path leads to it.
    pub fn site(&self, op: Op) -> Option<SegmentRef> {
        let original =
            || self.graph.position(op).map(|at| SegmentRef { unit: at.unit, segment: at.segment });
        self.moved.get(&op).copied().or_else(original)
    }

    /// The nearest op around `site` that may run it at any time, or on several threads at once.
    pub(crate) fn enclosure(&self, site: SegmentRef) -> Option<Op> {
        self.enclosures[site.unit][site.segment]
    }

    /// The memory that `op` may touch, leaving out the ops in its regions.
    pub fn footprint(&self, op: Op) -> &Footprint {
        &self.footprints[op]
    }

    /// The buffer that `pointer` points into.
    pub fn buffer(&self, pointer: Value) -> Buffer {
        match &self.addresses[pointer] {
            Some(address) => address.origin.buffer,
            None if self.values[pointer].is_argument => Buffer::Argument(pointer),
            None => Buffer::Unknown(pointer),
        }
    }

    /// Whether a call, an unknown op or an untraced pointer can reach `buffer`. They can reach all
    /// but the allocations whose address is only ever used to access them.
    pub fn escapes(&self, buffer: Buffer) -> bool {
        match buffer {
            Buffer::Allocation(value) => self.values[value].escapes,
            _ => true,
        }
    }

    /// What is known of the global that `op` defines.
    pub fn variable(&self, op: Op) -> Option<&Variable> {
        self.variables.get(&op)
    }

    /// Whether two buffers that one function uses may have memory in common.
    pub fn may_share(&self, left: Buffer, right: Buffer) -> bool {
        use Buffer::{Allocation, Argument, Global, Unknown};
        match (left, right) {
            _ if left == right => true,
            (Allocation(_) | Global(_), Allocation(_) | Global(_)) => false,
            // A closure's argument may well be something that the code around it allocated.
            (Allocation(made), Argument(given)) | (Argument(given), Allocation(made))
                if self.values[made].enclosure == self.values[given].enclosure =>
            {
                false
            }
            (Global(op), _) | (_, Global(op))
                if self.variable(op).is_some_and(|it| it.is_private) =>
            {
                false
            }
            _ => {
                let excludes = |own, other| match own {
                    // An untraced pointer may be derived from an argument that has got out.
                    Argument(given) if self.values[given].is_unaliased => {
                        !(matches!(other, Unknown(_)) && self.values[given].escapes)
                    }
                    _ => !self.escapes(own),
                };
                !(excludes(left, right) || excludes(right, left))
            }
        }
    }
}
