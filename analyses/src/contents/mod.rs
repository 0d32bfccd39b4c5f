//! What each load reads: a stored value, what an earlier load read, or a merge of those.
//!
//! This is the SSA form that the program would have with its memory promoted to values, but nothing
//! is rewritten, and it covers places behind any pointer.
//!
//! ```text
//! store %x, %p
//! if %c { store %y, %p }        merge0 = [the first store, the second store]
//! %a = load %p                  merge0
//! %b = load %p                  merge0, which is %a
//! ```
//!
//! The [`Memory`](crate::refiners::Memory) refiner puts it in flow graphs, and the
//! [prover](crate::linear) reads it.

mod function;
mod globals;
mod search;
mod states;

use std::sync::Arc;

use regionflow_framework::control::{ControlGraph, EdgeId, SegmentId, Unit, UnitId};
use regionflow_framework::flow::Global;
use regionflow_framework::handle::Table;
use regionflow_framework::{Access, Op, Place, Program, Solver, Value, Workers};
use rustc_hash::FxHashMap;

use self::function::Round;
use self::globals::Accesses;
use crate::alias::{Aliases, part_size};
use crate::paged::Paged;

regionflow_framework::handle! {
    /// A [`Merge`].
    pub struct MergeId = "merge";
}

/// What one place holds at one point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Held {
    /// Where it comes from.
    pub source: Source,
    /// A value that equals it, and is defined on every path to that point.
    pub value: Option<Value>,
}

/// Where the content of a place comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// This op stored it.
    Store(Op),
    /// It is the bits of the integer that this op stored, from this bit up.
    Part(Op, Value, u32),
    /// It depends on the path.
    Merge(MergeId),
    /// It is not known.
    Unknown(Gap),
}

/// Why the content of a place is not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    /// Nothing in the function has written it.
    Unwritten,
    /// This op may have written it.
    Clobbered(Op),
    /// The search stopped: at its limit, at a parallel loop, or where paths meet before the address
    /// is computed.
    Unfollowed,
}

/// The content of one place at the top of a segment that several edges enter.
#[derive(Clone, Debug)]
pub struct Merge {
    /// That segment.
    pub segment: SegmentId,
    /// A load of the place, whose result has its type.
    pub sample_load: Op,
    /// The result of the first load of it in that very segment.
    pub first_load: Option<Value>,
    /// What each edge brings, in the order of [`Unit::incoming`].
    pub inputs: Box<[Held]>,
}

/// What the loads of a whole program read. It holds only handles.
#[derive(Debug, Default)]
pub struct Contents {
    loads: Paged<Op, Option<Held>>,
    merges: Table<MergeId, Merge>,
    /// For each function with a load, its merges in the order of their segments.
    functions: FxHashMap<UnitId, Vec<MergeId>>,
    globals: FxHashMap<Op, Arc<Global>>,
}

impl Contents {
    /// Reads the program of `solver`, in near-linear time.
    pub fn new(solver: &Solver<'_>) -> Self {
        Self::in_parts(solver.workers(), solver.graph(), part_size(solver.graph()))
    }

    /// As [`new`](Self::new), with threads that take about `size` ops at a time. Only the numbers
    /// of merges depend on that.
    #[doc(hidden)]
    pub fn in_parts(workers: Workers<'_>, graph: &Arc<ControlGraph>, size: usize) -> Self {
        let mut all = Self::default();
        if !has_load(workers, graph) {
            return all;
        }
        let mut aliases = Aliases::in_parts(workers, graph, size);
        let mut parts =
            Vec::from_iter(aliases.iter().map(|_| (Self::default(), Accesses::default())));
        // Unoptimised code keeps its pointers in slots, so those come before all that they lead to.
        for round in [Round::Slots, Round::Others] {
            if round == Round::Others {
                Aliases::summarize_parts(workers, &mut aliases);
            }
            workers.for_each(
                &mut Vec::from_iter(aliases.iter_mut().zip(&mut parts)),
                |(aliases, _)| aliases.size(),
                |program, (aliases, (part, accesses))| {
                    part.follow_round(program, aliases, round);
                    if round == Round::Others {
                        *accesses = Accesses::new(program, aliases);
                    }
                },
            );
        }
        // On one thread: several would free each other's allocations, and wait on the allocator's locks.
        drop(aliases);
        let (parts, accesses): (Vec<_>, _) = parts.into_iter().unzip();
        parts.into_iter().for_each(|part| all.append(part));
        all.globals = globals::by_load(workers.program(), accesses);
        all
    }

    fn follow_round(&mut self, program: &dyn Program, aliases: &mut Aliases, round: Round) {
        let mut is_retraced = Paged::default();
        for unit in aliases.units() {
            self.follow_loads(program, aliases, (unit, round), &mut is_retraced);
        }
    }

    /// Adds what was found of further functions, whose merges get the next numbers.
    fn append(&mut self, part: Self) {
        let first = self.merges.len();
        let shifted = |id: MergeId| MergeId::new(first + id.index());
        let moved = |held: Held| match held.source {
            Source::Merge(id) => Held { source: Source::Merge(shifted(id)), ..held },
            _ => held,
        };
        for (op, held) in part.loads.iter().filter_map(|(op, &held)| Some((op, held?))) {
            self.loads[op] = Some(moved(held));
        }
        for (unit, mut own) in part.functions {
            own.sort_by_key(|&id| part.merges[id].segment);
            self.functions.insert(unit, own.into_iter().map(shifted).collect());
        }
        for mut merge in part.merges.into_values() {
            merge.inputs.iter_mut().for_each(|held| *held = moved(*held));
            self.merges.push(merge);
        }
    }

    /// What `load` reads, if it is a plain load of one known place.
    #[inline]
    pub fn read_by(&self, load: Op) -> Option<Held> {
        self.loads[load]
    }

    /// Whether anything is known of a load in `unit`.
    pub fn covers(&self, unit: UnitId) -> bool {
        self.functions.contains_key(&unit)
    }

    /// The global that `load` reads, if all stores to it are known.
    pub fn global(&self, load: Op) -> Option<&Arc<Global>> {
        self.globals.get(&load)
    }

    /// One merge.
    pub fn merge(&self, id: MergeId) -> &Merge {
        &self.merges[id]
    }

    /// The merges at the top of a segment.
    pub fn merges(&self, unit: UnitId, segment: SegmentId) -> impl Iterator<Item = MergeId> {
        let all = self.functions.get(&unit).map_or(&[][..], Vec::as_slice);
        let first = all.partition_point(|&it| self.merges[it].segment < segment);
        all[first..].iter().copied().take_while(move |&it| self.merges[it].segment == segment)
    }

    /// What `edge` of `unit` brings to a merge.
    pub fn input(&self, unit: &Unit, id: MergeId, edge: EdgeId) -> Option<Held> {
        let Merge { segment, inputs, .. } = &self.merges[id];
        Some(inputs[unit.incoming(*segment).binary_search(&edge).ok()?])
    }
}

fn has_load(workers: Workers<'_>, graph: &ControlGraph) -> bool {
    const SEGMENTS_IN_A_RUN: usize = 1024;
    let runs = Vec::from_iter(graph.units().values().iter().flat_map(|unit| {
        (0..unit.segments().len()).step_by(SEGMENTS_IN_A_RUN).map(move |first| (unit, first))
    }));
    let found = workers.map(&runs, |program, has_found: &mut bool, &(unit, first)| {
        let mut segments =
            (first..unit.segments().len()).take(SEGMENTS_IN_A_RUN).map(SegmentId::new);
        // Once a thread has found one, its later runs need not look.
        *has_found = *has_found
            || segments.any(|id| {
                // A call or an op with regions is no plain load, and takes long to describe.
                let mut ops = unit.ops(id).iter().rev().skip(unit.segments()[id].suspends.into());
                ops.any(|&op| may_load(program, op))
            });
        *has_found
    });
    found.contains(&true)
}

fn may_load(program: &dyn Program, op: Op) -> bool {
    program.results(op).len() == 1
        && (program.effects(op).memory.iter())
            .any(|it| it.access == Access::Read && matches!(it.place, Place::Element { .. }))
}
