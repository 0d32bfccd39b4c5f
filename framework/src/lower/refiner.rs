//! The extension point of lowering, and the sets of refiners that analyses ask for.

use std::any::{Any, TypeId};
use std::sync::Arc;

use super::Builder;
use crate::control::EdgeId;
use crate::flow::{Note, NoteId, Origin, Premise, Slot};
use crate::{IntOp, Op, Predicate, Relation, Solver, Value};

/// Adds equations to the flow graph of one function, for any analysis that asks for it.
///
/// A refiner knows no lattice. It says what holds in terms of slots, and each analysis makes of
/// that what it can. It is made afresh for each function, and called in the order of a walk down the
/// dominator tree. What it opens stays in force for the code that the current point dominates.
///
/// While one of its methods runs, the builder calls only the other refiners.
#[allow(unused_variables)]
pub trait Refiner: 'static {
    /// The methods to call. Leaving out those that it does not implement only saves time.
    fn hooks(&self) -> Hooks {
        Hooks::all()
    }

    /// Runs before any function is lowered, for an analysis of the whole program. The result is
    /// [shared](Builder::shared) by all functions, and stays with the
    /// [facts](crate::FactTable::shared).
    ///
    /// A solve in here must not ask for this refiner, which would be prepared again without end.
    fn prepare(&self, solver: &Solver<'_>) -> Option<Arc<dyn Any + Send + Sync>> {
        None
    }

    /// A segment starts, with the guard of the edge that dominates it in force. Its parameters are
    /// still to come.
    fn enter(&mut self, builder: &mut Builder<'_>) {}

    /// The slot that this result of `op` equals, as a load equals what was stored. The result
    /// shares that slot, so no transfer function is asked about it.
    fn result(&mut self, builder: &mut Builder<'_>, op: Op, result: usize) -> Option<Slot> {
        None
    }

    /// `slot` has just been made for a result, a step of a formula or a loop's counter. A pi-node
    /// that is opened on it here counts as part of its definition.
    fn computed(&mut self, builder: &mut Builder<'_>, slot: Slot) {}

    /// `op` has been lowered. If it holds regions or calls, its results come in a later segment.
    fn visit(&mut self, builder: &mut Builder<'_>, op: Op) {}

    /// The ops of a segment are done, and its edges are next.
    fn leave(&mut self, builder: &mut Builder<'_>) {}

    /// The guard of `edge` is in force, and the values that it passes are still to be read.
    fn edge(&mut self, builder: &mut Builder<'_>, edge: EdgeId) {}

    /// All refiners have seen `edge`, and the values that it passes are being read.
    fn pass(&mut self, builder: &mut Builder<'_>, edge: EdgeId) {}

    /// The back edge `edge` has fed the merges of its loop's head, and its guard is still in force.
    fn close_loop(&mut self, builder: &mut Builder<'_>, edge: EdgeId) {}

    /// A comparison holds from here on. Keep it in a [`scoped`](Builder::scoped) cell.
    fn assume(&mut self, builder: &mut Builder<'_>, assumption: Assumption) {}

    /// How the operands of an integer operation can compare, whatever their facts. An answer
    /// should [`cite`](Builder::cite) what it rests on.
    fn relate(&mut self, builder: &mut Builder<'_>, query: Query) -> Relation {
        Relation::all()
    }
}

bitflags::bitflags! {
    /// Some of the methods of a [`Refiner`], by their names.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Hooks: u16 {
        /// [`Refiner::enter`].
        const ENTER = 1 << 0;
        /// [`Refiner::result`].
        const RESULT = 1 << 1;
        /// [`Refiner::computed`].
        const COMPUTED = 1 << 2;
        /// [`Refiner::visit`].
        const VISIT = 1 << 3;
        /// [`Refiner::leave`].
        const LEAVE = 1 << 4;
        /// [`Refiner::edge`].
        const EDGE = 1 << 5;
        /// [`Refiner::close_loop`].
        const CLOSE_LOOP = 1 << 6;
        /// [`Refiner::assume`].
        const ASSUME = 1 << 7;
        /// [`Refiner::relate`].
        const RELATE = 1 << 8;
        /// [`Refiner::pass`].
        const PASS = 1 << 9;
    }
}

/// A refiner at work on one function.
pub(super) struct Member {
    pub hooks: Hooks,
    /// It is out of its place while it runs.
    refiner: Option<Box<dyn Refiner>>,
}

/// `left predicate right`, as a guard or a loop's bounds give it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Assumption {
    /// The left operand.
    pub left: Slot,
    /// How they compare.
    pub predicate: Predicate,
    /// The right operand.
    pub right: Slot,
    /// Where it comes from.
    pub premise: Premise,
}

/// A question about the two operands of an integer operation, which are different values.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Query {
    /// The operation.
    pub op: IntOp,
    /// Its operands.
    pub operands: [Slot; 2],
    /// Whether only comparisons of these very operands count. Nothing else speaks for undef, or for
    /// an op that must also hold at a narrower width.
    pub is_direct: bool,
}

type Make = Arc<dyn Fn() -> Box<dyn Refiner> + Send + Sync>;

/// The refiners that an analysis wants. It pays for no others.
///
/// A solver keeps the flow graphs for each set, so analyses that want the same share them.
#[derive(Clone)]
pub struct Refiners {
    /// In the order in which they are called, each with the type that it makes.
    members: Vec<(TypeId, Make)>,
    has_standard: bool,
    /// Whether the types of the members say all about them.
    pub(super) is_plain: bool,
    pub(super) has_inequalities: bool,
}

impl Refiners {
    /// No refiner. Guards still open pi-nodes, and a counted loop still bounds its counters.
    pub fn none() -> Self {
        Self { members: Vec::new(), has_standard: false, is_plain: true, has_inequalities: true }
    }

    /// Those that the solver was set up with. For the solver of the `regionflow` crate, they are trip
    /// counts and relations.
    pub fn standard() -> Self {
        Self { has_standard: true, ..Self::none() }
    }

    /// These and `R`, unless it is among them.
    pub fn with<R: Refiner + Default>(self) -> Self {
        let make: Make = Arc::new(|| Box::new(R::default()));
        self.union(Self { members: vec![(TypeId::of::<R>(), make)], ..Self::nothing() })
    }

    /// These and a refiner that carries data, such as the facts of an earlier solve. Flow graphs
    /// that it has added to are not kept for other analyses.
    pub fn with_made<R: Refiner>(self, make: impl Fn() -> R + Send + Sync + 'static) -> Self {
        let make: Make = Arc::new(move || Box::new(make()));
        self.union(Self {
            members: vec![(TypeId::of::<R>(), make)],
            is_plain: false,
            ..Self::nothing()
        })
    }

    /// Leaves out the pi-nodes of guards such as `x < n`, wherever they could neither pin a value
    /// down nor contradict a guard that has. An analysis of constants learns nothing from them.
    pub fn without_inequalities(self) -> Self {
        Self { has_inequalities: false, ..self }
    }

    /// All that either set wants.
    pub fn union(mut self, other: Self) -> Self {
        for member in other.members {
            let is_same = |own: &(TypeId, Make)| {
                own.0 == member.0 && (other.is_plain || Arc::ptr_eq(&own.1, &member.1))
            };
            if !self.members.iter().any(is_same) {
                self.members.push(member);
            }
        }
        self.has_standard |= other.has_standard;
        self.is_plain &= other.is_plain;
        self.has_inequalities |= other.has_inequalities;
        self
    }

    /// The set that changes no other in a union.
    fn nothing() -> Self {
        Self::none().without_inequalities()
    }

    /// The same set, with `standard` for the standard refiners. They come last, so that they see what
    /// the others add.
    pub(super) fn resolved(self, standard: &Self) -> Self {
        if self.has_standard { self.union(standard.clone()) } else { self }
    }

    /// Whether both sets give the same flow graphs. The order of the members counts.
    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|set| set.members.iter().map(|member| member.0));
        self.is_plain
            && other.is_plain
            && self.has_inequalities == other.has_inequalities
            && own.eq(others)
    }

    pub(super) fn prepare(&self, solver: &Solver<'_>) -> Vec<Arc<dyn Any + Send + Sync>> {
        self.members.iter().filter_map(|(_, make)| make().prepare(solver)).collect()
    }

    pub(super) fn start(&self) -> Vec<Member> {
        let made = self.members.iter().map(|(_, make)| make());
        made.map(|each| Member { hooks: each.hooks(), refiner: Some(each) }).collect()
    }
}

/// The first note of every graph, for the nodes of a refiner that gives none.
pub(super) const UNEXPLAINED: Note =
    Note { name: "a derived value", reason: "a refiner derives it at {op}" };

impl Builder<'_> {
    /// Calls each refiner that wants `hook` and is not already running.
    #[inline(always)]
    pub(super) fn refine(&mut self, hook: Hooks, call: impl FnMut(&mut dyn Refiner, &mut Self)) {
        if self.hooks.intersects(hook) {
            self.call_refiners(hook, call);
        }
    }

    fn call_refiners(&mut self, hook: Hooks, mut call: impl FnMut(&mut dyn Refiner, &mut Self)) {
        let (point, running) = (self.point, self.running);
        // A transfer function is always given an op.
        let op = point.op.or_else(|| self.op_entering(point.segment));
        for index in 0..self.refiners.len() {
            let Member { hooks, refiner } = &mut self.refiners[index];
            if hooks.intersects(hook)
                && let Some(mut refiner) = refiner.take()
            {
                (self.point.op, self.point.origin) = (op, Origin::Refiner(NoteId::new(0)));
                self.running = index;
                call(&mut *refiner, self);
                self.refiners[index].refiner = Some(refiner);
            }
        }
        (self.point, self.running) = (point, running);
    }

    /// Gives the reason for the nodes that follow, until the refiner returns or leaves
    /// [`at`](Self::at).
    pub fn because(&mut self, note: Note) -> &mut Self {
        self.point.origin = Origin::Refiner(self.note(note));
        self
    }

    pub(super) fn note(&mut self, note: Note) -> NoteId {
        let found = self.notes.iter().find(|(_, each)| std::ptr::eq(each.reason, note.reason));
        let id = found.filter(|(_, each)| each.name == note.name).map(|(id, _)| id);
        id.unwrap_or_else(|| self.notes.push(note))
    }

    /// In [`Refiner::result`]: gives explanations the words for why `result` equals the answer, or
    /// for why there is none, and the op that they speak of.
    pub fn explain(&mut self, result: Value, op: Option<Op>, note: Note) {
        let origin = Origin::Refiner(self.note(note));
        self.reasons.push((result, Premise { origin, op }));
    }

    /// Spares the running refiner all further calls for this function.
    pub fn dismiss(&mut self) {
        self.refiners[self.running].hooks = Hooks::empty();
        self.hooks = self.refiners.iter().map(|member| member.hooks).collect();
    }

    /// Names one thing that the answer of [`Refiner::relate`] rests on.
    pub fn cite(&mut self, premise: Premise) {
        if !self.cited.contains(&premise) {
            self.cited.push(premise);
        }
    }
}
