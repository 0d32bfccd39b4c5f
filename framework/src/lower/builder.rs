//! Adding nodes, in any order. [`layout`](super::layout) sorts them and drops those that nothing reads.
//!
//! A node never changes once it is added. What shows only later, at a loop's back edge, comes in as
//! a further node: an input of a merge, or a pi-node that [`tighten`](Builder::tighten)s a slot.

use std::mem::take;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::counted::CountedEntry;
use super::lowered::Shared;
use super::paths::Arrival;
use super::refiner::{Member, UNEXPLAINED};
use super::rename::{Binding, Bindings, Checkpoint};
use super::{Hooks, Refiners};
use crate::control::{ControlGraph, EdgeId, SegmentId, Unit, UnitId};
use crate::flow::{
    Definition, Evidence, Global, Kind, Node, NodeId, Note, NoteId, Origin, Premise, Slot, Test,
};
use crate::handle::Span;
use crate::{Constant, Int, IntOp, Meaning, Op, Program, Relation, Table, Value, ValueType};

/// How many of the latest meanings a new node may share.
const SHARED_MEANINGS: usize = 6;

/// The parts of a segment, in the order in which they are solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    /// Whether it is reached.
    Header,
    /// Inputs along forward edges. They stand at their target, so that a loop settles before anything
    /// after it sees its facts.
    Inputs,
    /// Its merges and other parameters.
    Merges,
    /// Loop counters, and further bounds on the merges.
    Bounds,
    /// Its ops.
    Body,
    /// The guards and gates of its edges.
    Edges,
    /// Inputs along back edges, which stand at their source.
    BackInputs,
    /// The ends of the loops whose last segment it is.
    Latches,
}

/// Where new nodes go, and what they are put down to.
#[derive(Clone, Copy, Debug)]
pub struct InsertionPoint {
    /// The segment.
    pub segment: SegmentId,
    /// The part of it, at whose end they go.
    pub phase: Phase,
    /// Their op.
    pub op: Option<Op>,
    /// Their origin.
    pub origin: Origin,
}

/// What decides whether a node stays, and where.
#[derive(Clone, Copy)]
pub(super) struct Draft {
    pub segment: SegmentId,
    pub phase: Phase,
    /// Whether the node stays even if nothing reads its slot.
    pub is_kept: bool,
    /// For an input, the previous one of its merge.
    pub previous_input: Option<NodeId>,
}

#[derive(Clone, Copy)]
pub(super) struct SlotDraft {
    pub ty: ValueType,
    pub root: Slot,
    /// The node that computes it. The merges of a segment get their slots before their nodes.
    pub draft: Option<NodeId>,
    /// For a root, its name in force.
    pub current: Slot,
    /// For a root, the first of the roots that it is a copy of, or itself.
    pub identity: Slot,
    /// For the result of an integer operation: it was computed before this slot was made, so a
    /// pi-node of an operand from here on is a reason to compute it again.
    pub computed_before: Option<Slot>,
    /// For a merge, its latest input.
    pub last_input: Option<NodeId>,
    pub is_constant: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct SegmentDraft {
    /// If it has several edges in: the first of the slots for merging its parameters.
    pub first_merge: Option<Slot>,
    /// Its part of `variables`.
    pub variables: Span,
    /// The bindings in force at its end.
    pub end: Checkpoint,
}

#[derive(Clone, Copy, Default)]
pub(super) struct EdgeDraft {
    /// The slots that it forwards.
    pub sources: Span,
    /// What its guard binds for the code that it dominates.
    pub bindings: Span,
    /// Its guard, if that is the truth of one value.
    pub condition: Option<(Slot, bool)>,
    pub arrival: Arrival,
    pub gate: Option<NodeId>,
}

/// A pi-node that takes the place of `slot`, and stands just after the node `anchor`.
#[derive(Clone, Copy)]
pub(super) struct Tightening {
    pub slot: Slot,
    pub pi: Slot,
    pub anchor: NodeId,
}

/// Buffers that are kept from one function to the next, so that they are allocated once.
#[derive(Default)]
pub(super) struct Scratch {
    roots: Table<Value, Option<(UnitId, Slot)>>,
    drafts: Table<NodeId, Draft>,
    slots: Table<Slot, SlotDraft>,
    wanted: Vec<Slot>,
    saved: Vec<Binding>,
    bindings: Bindings,
}

/// The flow graph of one function while it is being made, as a [`Refiner`](super::Refiner) sees it.
///
/// A node that a refiner adds stays only if the fact of some value comes to depend on it. Its
/// operands must stand before it and have the types that it needs, which debug builds verify.
pub struct Builder<'a> {
    pub(super) program: &'a dyn Program,
    pub(super) graph: &'a Arc<ControlGraph>,
    pub(super) shared: &'a Shared,
    pub(super) unit: &'a Unit,
    pub(super) id: UnitId,
    pub(super) point: InsertionPoint,

    // The graph so far.
    pub(super) nodes: Table<NodeId, Node>,
    pub(super) drafts: Table<NodeId, Draft>,
    pub(super) slots: Table<Slot, SlotDraft>,
    pub(super) operands: Vec<Slot>,
    pub(super) reads: Vec<Span>,
    pub(super) meanings: Vec<Meaning>,
    pub(super) cases: Vec<Int>,
    pub(super) case_sets: Vec<Vec<Int>>,
    pub(super) definitions: Vec<Definition>,
    pub(super) arguments: Span,
    pub(super) results: Span,
    pub(super) notes: Table<NoteId, Note>,
    pub(super) premises: Vec<(Slot, Premise)>,
    pub(super) reasons: Vec<(Value, Premise)>,
    pub(super) globals: Vec<Arc<Global>>,
    /// Derived slots that an op, a value or a node that stays reads.
    pub(super) wanted: Vec<Slot>,
    pub(super) splits: Vec<Slot>,
    pub(super) tightenings: Vec<Tightening>,
    /// For each slot that has been tightened, the anchor of its latest pi-node.
    anchors: FxHashMap<Slot, NodeId>,

    // The walk.
    pub(super) roots: Table<Value, Option<(UnitId, Slot)>>,
    pub(super) segments: Table<SegmentId, SegmentDraft>,
    pub(super) edges: Table<EdgeId, EdgeDraft>,
    /// The merges that stand for something that the program holds, segment by segment.
    pub(super) variables: Vec<Slot>,
    pub(super) sources: Vec<Option<Slot>>,
    pub(super) bindings: Bindings,
    /// The bindings of all edges.
    pub(super) saved: Vec<Binding>,
    pub(super) arriving: Vec<Slot>,
    /// The pi-nodes that can refute the guard in hand, whether or not anything reads them.
    pub(super) refuters: Vec<Slot>,

    pub(super) assumed: Vec<crate::Assumed>,

    // Counted loops.
    pub(super) loops: FxHashMap<Op, CountedEntry>,
    pub(super) may_count: &'a dyn Fn(Op) -> bool,
    pub(super) counters: Vec<(Slot, Value)>,
    pub(super) wrap_tests: Vec<(Op, Slot)>,

    // Refiners.
    pub(super) refiners: Vec<Member>,
    pub(super) hooks: Hooks,
    pub(super) running: usize,
    pub(super) cited: Vec<Premise>,
    pub(super) has_inequalities: bool,
}

impl<'a> Builder<'a> {
    pub(super) fn new(
        program: &'a dyn Program,
        (graph, id): (&'a Arc<ControlGraph>, UnitId),
        (refiners, shared): (&Refiners, &'a Shared),
        may_count: &'a dyn Fn(Op) -> bool,
        scratch: &mut Scratch,
    ) -> Self {
        let unit = &graph[id];
        let Scratch { roots, mut drafts, mut slots, wanted, saved, bindings } = take(scratch);
        // Growing by copies would cost a large function as much as some of its lowering.
        let size = unit.all_ops().len() + unit.edges().len();
        drafts.reserve(3 * size);
        slots.reserve(2 * size);
        let operands = Vec::with_capacity(4 * size);
        let nodes = Vec::with_capacity(3 * size).into();
        let mut meanings = Vec::with_capacity(1 + size / 4);
        meanings.push(Meaning::Unknown);
        let members = refiners.start();
        let (segment, phase, origin) = (Unit::ENTRY, Phase::Header, Origin::Control);
        Self {
            program,
            graph,
            shared,
            unit,
            id,
            point: InsertionPoint { segment, phase, op: None, origin },
            nodes,
            drafts,
            slots,
            operands,
            reads: vec![Span::default(); unit.all_ops().len()],
            meanings,
            cases: vec![Int::from(false), Int::from(true)],
            case_sets: Vec::new(),
            definitions: Vec::with_capacity(size + unit.edges().len()),
            arguments: Span::default(),
            results: Span::default(),
            notes: vec![UNEXPLAINED].into(),
            premises: Vec::new(),
            reasons: Vec::new(),
            globals: Vec::new(),
            wanted,
            splits: Vec::new(),
            tightenings: Vec::new(),
            anchors: FxHashMap::default(),
            roots,
            segments: Table::filled(unit.segments().len(), SegmentDraft::default()),
            edges: Table::filled(unit.edges().len(), EdgeDraft::default()),
            variables: Vec::with_capacity(unit.segments().len()),
            sources: Vec::with_capacity(2 * unit.edges().len()),
            bindings,
            saved,
            arriving: Vec::new(),
            refuters: Vec::new(),
            assumed: program.assumed(),
            loops: FxHashMap::default(),
            may_count,
            counters: Vec::new(),
            wrap_tests: Vec::new(),
            hooks: members.iter().map(|member| member.hooks).collect(),
            refiners: members,
            running: 0,
            cited: Vec::new(),
            has_inequalities: refiners.has_inequalities,
        }
    }

    /// The buffers, for the function after one that has been laid out.
    pub(super) fn take_scratch(&mut self) -> Scratch {
        self.saved.clear();
        Scratch {
            roots: take(&mut self.roots),
            drafts: take(&mut self.drafts),
            slots: take(&mut self.slots),
            wanted: take(&mut self.wanted),
            saved: take(&mut self.saved),
            bindings: take(&mut self.bindings),
        }
    }

    /// Runs `body` with new nodes going to `point`, in a segment that the walk has reached.
    #[inline]
    pub fn at<R>(&mut self, point: InsertionPoint, body: impl FnOnce(&mut Self) -> R) -> R {
        let before = std::mem::replace(&mut self.point, point);
        let result = body(self);
        self.point = before;
        result
    }

    /// Runs `body` with new nodes put down to `op` and `origin`.
    #[inline]
    pub(super) fn on_behalf_of<R>(
        &mut self,
        op: Option<Op>,
        origin: Origin,
        body: impl FnOnce(&mut Self) -> R,
    ) -> R {
        self.at(InsertionPoint { op, origin, ..self.point }, body)
    }

    #[inline]
    pub(super) fn next_slot(&self) -> Slot {
        Slot::new(self.slots.len())
    }

    #[inline]
    pub(super) fn new_slot(&mut self, ty: ValueType) -> Slot {
        let slot = self.next_slot();
        self.slots.push(SlotDraft {
            ty,
            root: slot,
            draft: None,
            current: slot,
            identity: slot,
            computed_before: None,
            last_input: None,
            is_constant: false,
        });
        slot
    }

    /// Adds a node. Unless its origin is the program itself, it stays only if something reads it.
    #[inline(always)]
    pub(super) fn emit(&mut self, kind: Kind, origin: Origin, out: Option<Slot>, operands: Span) {
        let InsertionPoint { segment, phase, op, .. } = self.point;
        let node = Node { kind, segment, out, operands, op, origin };
        let is_kept = matches!(origin, Origin::Control | Origin::Result(_) | Origin::Parameter(_));
        // An integer operation reads just what its op does.
        if is_kept && !matches!(kind, Kind::Int(..)) && !operands.range().is_empty() {
            self.wanted.extend_from_slice(operands.of(&self.operands));
        }
        self.drafts.push(Draft { segment, phase, is_kept, previous_input: None });
        let id = self.nodes.push(node);
        if let Some(out) = out {
            self.slots[out].draft = Some(id);
        }
    }

    /// Adds a node with a new slot.
    #[inline(always)]
    pub(super) fn add(&mut self, kind: Kind, origin: Origin, ty: ValueType, reads: Span) -> Slot {
        let slot = self.new_slot(ty);
        self.emit(kind, origin, Some(slot), reads);
        slot
    }

    #[inline]
    pub(super) fn derive(&mut self, kind: Kind, ty: ValueType, operands: &[Slot]) -> Slot {
        let operands = Span::append(&mut self.operands, operands.iter().copied());
        self.add(kind, self.point.origin, ty, operands)
    }

    #[inline]
    pub(super) fn kind_of(&mut self, meaning: Meaning) -> Kind {
        // Neighbouring ops often mean the same, as with the bounds of addresses.
        let reach = if matches!(meaning, Meaning::Constant(_)) { 0 } else { SHARED_MEANINGS };
        let mut recent = (0..self.meanings.len()).rev().take(reach);
        let position = recent.find(|&each| self.meanings[each] == meaning).unwrap_or_else(|| {
            self.meanings.push(meaning);
            self.meanings.len() - 1
        });
        Kind::Compute(position as u32)
    }

    /// Any value of type `ty`.
    pub fn unknown(&mut self, ty: ValueType) -> Slot {
        self.derive(Kind::Unknown, ty, &[])
    }

    /// Any value that `global` ever holds. Two such slots are different values.
    pub fn held_by(&mut self, global: &Arc<Global>) -> Slot {
        self.globals.push(Arc::clone(global));
        self.derive(Kind::Global(self.globals.len() as u32 - 1), global.ty, &[])
    }

    /// This integer.
    pub fn constant(&mut self, value: Int) -> Slot {
        let ty = ValueType::Int(value.width());
        self.compute(value.into(), ty, &[])
    }

    /// `op` on `operands`, with wrapping. A resize needs [`compute`](Self::compute).
    pub fn apply(&mut self, op: IntOp, operands: &[Slot]) -> Slot {
        let ty = match op {
            IntOp::Compare(_) => ValueType::Int(1),
            _ => self.ty(operands[operands.len() - 1]),
        };
        self.compute(op.into(), ty, operands)
    }

    /// What a transfer function makes of `meaning` and `operands`, as a value of type `ty`.
    pub fn compute(&mut self, meaning: Meaning, ty: ValueType, operands: &[Slot]) -> Slot {
        let is_constant = matches!(meaning, Meaning::Constant(Constant::Int(_)));
        let kind = match meaning {
            Meaning::Int(op, flags) => Kind::Int(op, flags, Relation::all()),
            Meaning::Unknown => Kind::Unknown,
            Meaning::Formula(formula) => {
                let slot = self.formula(&formula, operands, false);
                return slot.unwrap_or_else(|| self.unknown(ty));
            }
            other => self.kind_of(other),
        };
        let slot = self.derive(kind, ty, operands);
        self.slots[slot].is_constant = is_constant;
        slot
    }

    /// The join of `inputs` at the start of `segment`. They give a slot for each edge into it.
    pub fn merge(&mut self, segment: SegmentId, inputs: &[(EdgeId, Slot)]) -> Slot {
        let (ty, origin) = (self.ty(inputs[0].1), self.point.origin);
        let point = InsertionPoint { segment, phase: Phase::Merges, op: None, origin };
        let merge = self.at(point, |this| this.derive(Kind::Merge, ty, &[]));
        inputs.iter().for_each(|&(edge, source)| self.feed(merge, edge, Some(source)));
        merge
    }

    /// In [`Refiner::enter`](super::Refiner::enter): a merge for something that the program holds but does not name, such
    /// as the content of a stack slot. It must be [`feed`](Self::feed)ed along each edge into the
    /// segment, now or when the walk gets there. Guards and refiners treat it as a parameter.
    pub fn variable(&mut self, ty: ValueType) -> Slot {
        let merge = self.derive(Kind::Merge, ty, &[]);
        self.variables.push(merge);
        merge
    }

    /// Passes `source`, or else an unknown value, along `edge` into `merge`.
    #[inline]
    pub fn feed(&mut self, merge: Slot, edge: EdgeId, source: Option<Slot>) {
        let flow = &self.unit.edges()[edge];
        let (segment, phase) = match flow.is_backward() {
            true => (flow.from, Phase::BackInputs),
            false => (flow.to, Phase::Inputs),
        };
        let operands = Span::append(&mut self.operands, source);
        let (op, origin) = (self.unit.ops(flow.from).last().copied(), Origin::Control);
        let node =
            Node { kind: Kind::Input(edge), segment, out: Some(merge), operands, op, origin };
        let previous_input = self.slots[merge].last_input;
        self.drafts.push(Draft { segment, phase, is_kept: false, previous_input });
        self.slots[merge].last_input = Some(self.nodes.push(node));
    }

    /// As [`feed`](Self::feed), with words for explanations to cite on the way to `source`.
    pub fn feed_because(
        &mut self,
        merge: Slot,
        edge: EdgeId,
        source: Option<Slot>,
        (op, note): (Option<Op>, Note),
    ) {
        self.feed(merge, edge, source);
        let origin = Origin::Refiner(self.note(note));
        let input = self.nodes.values_mut().last_mut().expect("it was just fed");
        (input.op, input.origin) = (op.or(input.op), origin);
    }

    /// Gives the value behind `slot` a new name from here on, so that it can be
    /// [`tighten`](Self::tighten)ed later in this part of the code alone. If it never is, the name
    /// costs the solver nothing.
    pub fn split(&mut self, slot: Slot) -> Slot {
        let split = self.pi(self.current(slot), Test::Agrees(Evidence::Bound), &[]);
        self.splits.push(split);
        split
    }

    /// As [`agree`](Self::agree), but for all that read `slot`, those already lowered included.
    /// `bound` must stand before them.
    pub fn tighten(&mut self, slot: Slot, evidence: Evidence, bound: Slot) {
        let rank = |id: NodeId| (self.drafts[id].segment, self.drafts[id].phase, id);
        // A second tightening of a slot reads the first, so it stands no earlier.
        let stands_at = |slot| self.anchors.get(&slot).copied().unwrap_or(self.draft_id(slot));
        let mut anchor = rank(stands_at(slot)).max(rank(stands_at(bound))).2;
        let next = |id: NodeId| NodeId::new(id.index() + 1);
        while self.nodes.get(next(anchor)).is_some_and(|each| each.kind == Kind::Sibling) {
            anchor = next(anchor);
        }
        let Draft { segment, phase, .. } = self.drafts[anchor];
        let pi = self.at(InsertionPoint { segment, phase, ..self.point }, |this| {
            this.derive(Kind::Pi(Test::Agrees(evidence)), this.ty(slot), &[slot, bound])
        });
        self.slots[pi].root = self.root(slot);
        self.anchors.insert(slot, anchor);
        self.tightenings.push(Tightening { slot, pi, anchor });
    }
}
