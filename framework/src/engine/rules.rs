//! What a driver supplies: the right-hand side of each equation, as a function of the current facts.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::instances::Instance;
use super::{Contexts, InstanceId, State, System, trace};
use crate::control::{ControlGraph, EdgeId, SegmentId, Unit, UnitId};
use crate::flow::{NodeId, Slot};
use crate::{Lattice, Lists, Op, Program, Table, Value};

/// The facts at which a widening should pause.
pub(crate) type Thresholds<F> = SmallVec<[F; 4]>;

/// A driver, together with one analysis. Summaries follow the flow of facts, so the *entry* of a
/// backward analysis is where its function returns.
pub(crate) trait Rules {
    type Fact: Lattice;
    type System: System;

    fn name(&self) -> &str;

    fn contexts(&self) -> Contexts;

    fn describe(&self, fact: &Self::Fact, program: &dyn Program) -> String;

    fn system(&self, unit: UnitId) -> &Self::System;

    /// The fact that covers all others of `slot`.
    fn unknown(frame: Frame<'_, Self>, slot: Slot) -> Self::Fact;

    /// The fact that a node computes or, for an input, passes on. A merge comes here only if no
    /// input passes anything.
    fn compute(frame: Frame<'_, Self>, node: NodeId) -> Option<Self::Fact>;

    /// [`compute`](Self::compute) for an input, which may spare the copy.
    fn pass(frame: Frame<'_, Self>, input: NodeId) -> Option<Cow<'_, Self::Fact>> {
        Self::compute(frame, input).map(Cow::Owned)
    }

    /// The slots that `node` computes besides its own.
    fn siblings(_frame: Frame<'_, Self>, _node: NodeId) -> Vec<(Slot, Self::Fact)> {
        Vec::new()
    }

    /// Whether the edge of a gate can be taken, given that its source is reached.
    fn opens(_frame: Frame<'_, Self>, _gate: NodeId, _edge: EdgeId) -> bool {
        true
    }

    /// The facts with which unknown callers enter the function, if it has any.
    fn enter_from_outside(frame: Frame<'_, Self>) -> Option<Vec<Self::Fact>>;

    /// The functions to which a call sends facts. There are none if it is not reached.
    fn callees(frame: Frame<'_, Self>, call: u32) -> SmallVec<[UnitId; 1]>;

    /// The facts with which a call enters one of its [`callees`](Self::callees).
    fn enter(frame: Frame<'_, Self>, call: u32, callee: UnitId) -> Vec<Self::Fact>;

    /// The facts that go back to the callers, if any do.
    fn leave(frame: Frame<'_, Self>) -> Option<Vec<Self::Fact>>;

    /// Where to pause in widening `merge`, which `input` has grown. `None` puts the widening off.
    fn thresholds(
        _frame: Frame<'_, Self>,
        _input: NodeId,
        _merge: Slot,
    ) -> Option<Thresholds<Self::Fact>> {
        Some(Thresholds::new())
    }

    /// Where to pause in widening the summary of one slot, which another has grown.
    fn summary_thresholds(
        _summary: (Frame<'_, Self>, Slot),
        _source: (Frame<'_, Self>, Slot),
    ) -> Thresholds<Self::Fact> {
        Thresholds::new()
    }

    /// For each slot, the values that it is reported as, with their segments. `None` if slots stand
    /// for program points.
    fn values(frame: Frame<'_, Self>) -> Option<Lists<Slot, (Value, SegmentId)>>;

    fn locate(frame: Frame<'_, Self>, node: NodeId) -> Locus;
}

/// Where a node is in the program, for people to read.
pub(crate) struct Locus {
    pub op: Option<Op>,
    /// The name of that op, or of the program point.
    pub text: String,
}

impl Locus {
    pub fn at(program: &dyn Program, op: Option<Op>) -> Self {
        Self { op, text: op.map_or("a merge", |op| program.op_name(op)).into() }
    }
}

/// All that a rule may read: one instance of a function, and the summaries of the others.
pub(crate) struct Frame<'a, R: Rules + ?Sized> {
    pub rules: &'a R,
    pub program: &'a dyn Program,
    pub graph: &'a ControlGraph,
    pub instances: &'a Table<InstanceId, Instance<R::Fact>>,
    pub instance: &'a Instance<R::Fact>,
    pub unit: &'a Unit,
    pub system: &'a R::System,
    pub state: &'a State<R::Fact>,
}

impl<R: Rules + ?Sized> Clone for Frame<'_, R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R: Rules + ?Sized> Copy for Frame<'_, R> {}

impl<'a, R: Rules + ?Sized> Frame<'a, R> {
    #[inline]
    pub fn fact(self, slot: Slot) -> Option<&'a R::Fact> {
        self.state.fact(slot)
    }

    /// The facts with which the callers enter, if any does.
    pub fn entry(self) -> Option<&'a [R::Fact]> {
        self.instance.entry.facts.as_deref()
    }

    /// Each instance that a call leads to and that sends facts back, with those facts.
    pub fn returns(self, call: u32) -> impl Iterator<Item = (InstanceId, &'a [R::Fact])> {
        self.state.links[call as usize].iter().filter_map(move |link| {
            Some((link.callee, self.instances[link.callee].exit.facts.as_deref()?))
        })
    }

    /// The instances to which a call still sends facts.
    pub fn called_instances(self, call: u32) -> impl Iterator<Item = InstanceId> {
        let callees = R::callees(self, call);
        let linked = self.state.links[call as usize].iter().map(|link| link.callee);
        linked.filter(move |&id| callees.contains(&self.instances[id].unit))
    }

    /// Whether an input's edge is taken, if it has one.
    #[inline]
    pub fn is_live(self, input: NodeId) -> bool {
        self.system.edge_of_input(input).is_none_or(|edge| self.state.taken[edge])
    }

    /// The join of what the inputs of `merge` pass.
    pub fn merged(self, merge: Slot) -> Option<R::Fact> {
        let live = self.system.inputs(merge).iter().filter(|&&input| self.is_live(input));
        let mut passed = live.filter_map(|&input| R::pass(self, input));
        let Some(mut joined) = passed.next().map(Cow::into_owned) else {
            return R::compute(self, self.system.definer(merge));
        };
        passed.for_each(|fact| _ = joined.join(&fact));
        Some(joined)
    }

    pub fn function_name(self) -> String {
        trace::function_name(self.program, self.unit)
    }

    pub fn segment_name(self, segment: SegmentId) -> String {
        trace::segment_name(self.program, self.unit, segment)
    }

    pub fn describe(self, fact: Option<&R::Fact>) -> String {
        fact.map_or_else(|| "unreached".into(), |fact| self.rules.describe(fact, self.program))
    }
}
