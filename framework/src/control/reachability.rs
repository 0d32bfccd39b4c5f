//! Which code can run and which edges can be taken.

use std::marker::PhantomData;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{CallSite, ControlGraph, EdgeId, EdgeKind, SegmentId, Unit, UnitId};
use crate::{Block, Op, Table};

/// The parts of a [`ControlGraph`] that an analysis could not rule out.
///
/// A function's body counts on its own, whether or not the op that defines it is reached.
///
/// It lives no longer than the borrow of the program that it was found on, so an edit ends it:
///
/// ```compile_fail,E0502
/// # use regionflow_framework::{Program, Solver};
/// fn edit_between<P: Program>(program: &mut P, edit: fn(&mut P)) {
///     let before = Solver::new(program).everything().clone();
///     edit(program);
///     drop(before);
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Reachability<'p> {
    graph: Arc<ControlGraph>,
    /// For each unit, where its bits start: one for each segment, then one for each edge.
    starts: Table<UnitId, usize>,
    bits: Vec<bool>,
    /// For each call through a value, the functions that it may run, if those were found.
    pub(crate) callees: FxHashMap<Op, SmallVec<[UnitId; 1]>>,
    program: PhantomData<&'p ()>,
}

impl Reachability<'_> {
    /// Everything that a path leads to, with no guard refuted.
    pub fn everything(graph: Arc<ControlGraph>) -> Self {
        Self::from_fn(graph, |_, _| true, |_, _| true)
    }

    /// The segments and edges that the two functions accept.
    pub(crate) fn from_fn(
        graph: Arc<ControlGraph>,
        segment: impl Fn(UnitId, SegmentId) -> bool,
        edge: impl Fn(UnitId, EdgeId) -> bool,
    ) -> Self {
        let (mut starts, mut bits) = (Table::default(), Vec::new());
        for (id, unit) in graph.units().iter() {
            starts.push(bits.len());
            bits.extend(unit.segments().keys().map(|each| segment(id, each)));
            bits.extend(unit.edges().keys().map(|each| edge(id, each)));
        }
        Self { graph, starts, bits, callees: FxHashMap::default(), program: PhantomData }
    }

    /// The same on `graph`. What was found on other control flow says nothing of it.
    pub(crate) fn on<'p>(&self, graph: &Arc<ControlGraph>) -> Reachability<'p> {
        let (own, other) = (self.graph.units().values(), graph.units().values());
        let is_alike = |(own, other): (&Unit, &Unit)| {
            (&own.ops, &own.inputs, &own.edges) == (&other.ops, &other.inputs, &other.edges)
        };
        if Arc::ptr_eq(&self.graph, graph)
            || own.len() == other.len() && own.iter().zip(other).all(is_alike)
        {
            let Self { starts, bits, callees, .. } = self.clone();
            return Reachability {
                graph: graph.clone(),
                starts,
                bits,
                callees,
                program: PhantomData,
            };
        }
        Reachability::everything(graph.clone())
    }

    /// The graph that this is about.
    pub fn graph(&self) -> &Arc<ControlGraph> {
        &self.graph
    }

    /// Whether `op` may start to run.
    pub fn reaches_op(&self, op: Op) -> bool {
        self.graph.position(op).is_some_and(|at| self.reaches_segment(at.unit, at.segment))
    }

    /// Whether control may enter `block`.
    pub fn reaches_block(&self, block: Block) -> bool {
        self.graph.block_start(block).is_some_and(|(unit, start)| self.reaches_segment(unit, start))
    }

    /// Whether control may enter `segment`.
    #[inline]
    pub fn reaches_segment(&self, unit: UnitId, segment: SegmentId) -> bool {
        self.bits[self.starts[unit] + segment.index()]
    }

    /// Whether `edge` may be taken.
    #[inline]
    pub fn takes_edge(&self, unit: UnitId, edge: EdgeId) -> bool {
        self.bits[self.starts[unit] + self.graph[unit].segments().len() + edge.index()]
    }

    /// The functions that `call` may run, unless it goes through a value of which that was not found.
    pub fn callees(&self, call: &CallSite) -> Option<SmallVec<[UnitId; 1]>> {
        call.callee.unit().map(|only| [only].into()).or_else(|| self.callees.get(&call.op).cloned())
    }

    /// The positions, among the edges that `op` describes, of those that may be taken.
    pub fn edges_taken(&self, op: Op) -> impl Iterator<Item = usize> {
        self.graph.position(op).into_iter().flat_map(move |at| {
            let unit = &self.graph[at.unit];
            unit.outgoing(at.segment).filter_map(move |edge| match unit.edges()[edge].kind {
                EdgeKind::Described { op: from, index, .. } if from == op => {
                    self.takes_edge(at.unit, edge).then_some(index as usize)
                }
                _ => None,
            })
        })
    }
}
