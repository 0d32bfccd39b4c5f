//! Turning a function into [`Equations`].
//!
//! Segments are visited down the dominator tree, as in SSA renaming, so that the views which an edge
//! opens are in force for exactly the code that the edge dominates. The IR itself never changes.

mod counted;
mod guard;
mod layout;
mod meaning;
mod scope;

use rustc_hash::FxHashMap;

use self::counted::{Accumulator, LoopEntry};
use self::scope::{Lesson, Scope};
use super::equations::{Definition, Equations, Kind, Node, NodeId, Ordinal, Slot};
use crate::control::{ControlGraph, EdgeId, EdgeKind, Input, SegmentId, Start, Unit, UnitId};
use crate::handle::Span;
use crate::{Int, Meaning, Op, Program, Table, Value, ValueType};

/// The slot of each value, kept from one function to the next so that it is allocated once.
#[derive(Default)]
pub(super) struct Scratch {
    roots: Table<Value, Option<(UnitId, Slot)>>,
    drafts: Table<NodeId, Draft>,
    slots: Table<Slot, SlotDraft>,
}

/// The equations of one unit.
pub(super) fn lower(
    program: &dyn Program,
    graph: &ControlGraph,
    id: UnitId,
    scratch: &mut Scratch,
) -> Equations {
    let unit = &graph[id];
    scratch.drafts.clear();
    scratch.slots.clear();
    let mut lowering = Lowering {
        program,
        unit,
        id,
        roots: &mut scratch.roots,
        drafts: &mut scratch.drafts,
        slots: &mut scratch.slots,
        operands: Vec::with_capacity(2 * unit.all_ops().len()),
        reads: vec![Span::default(); unit.all_ops().len()],
        meanings: vec![Meaning::Unknown],
        cases: vec![Int::from(false), Int::from(true)],
        case_sets: Vec::new(),
        definitions: Vec::with_capacity(unit.all_ops().len()),
        arguments: Span::default(),
        results: Span::default(),
        merges: Table::filled(unit.segments().len(), None),
        edges: Table::filled(unit.edges().len(), EdgeDraft::default()),
        sources: Vec::new(),
        lessons: Vec::new(),
        scope: Scope::default(),
        views: Vec::new(),
        loops: FxHashMap::default(),
        accumulators: FxHashMap::default(),
        place: Place { segment: Unit::ENTRY, phase: Phase::Header, op: None },
    };
    let mut open = Vec::new();
    for &segment in unit.dominators().preorder() {
        let parent = unit.dominators().parent(segment);
        while let Some((_, mark)) = open.pop_if(|(ancestor, _)| Some(*ancestor) != parent) {
            lowering.forget_since(mark);
        }
        open.push((segment, lowering.scope.mark()));
        lowering.segment(segment);
    }
    lowering.lay_out()
}

/// The parts of a segment, in the order in which they are solved.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Header,
    /// Inputs along forward edges stand at their target, so that a loop settles before anything
    /// after it sees its facts.
    Inputs,
    Merges,
    /// What a counted loop derives for its body's arguments.
    Bounds,
    Body,
    Edges,
    Latches,
}

/// Where new nodes go.
#[derive(Clone, Copy)]
struct Place {
    segment: SegmentId,
    phase: Phase,
    op: Option<Op>,
}

#[derive(Clone, Copy)]
struct Draft {
    node: Node,
    phase: Phase,
    /// Whether the node stays even if nothing reads its slot.
    essential: bool,
}

#[derive(Clone, Copy)]
struct SlotDraft {
    ty: ValueType,
    root: Slot,
    draft: Option<NodeId>,
    /// For a root, the view that is in force.
    current: Slot,
    /// For a function of one other value, the slot of that value which this fact accounts for.
    basis: Option<Slot>,
    /// For a merge that a trip count bounds, the slot that takes the plain join.
    unbounded: Option<Slot>,
    is_constant: bool,
}

#[derive(Clone, Copy, Default)]
struct EdgeDraft {
    /// The slots that it forwards.
    sources: Span,
    /// What its guard teaches the code that it dominates.
    lessons: Span,
    /// Its guard, if that is the truth of one value.
    condition: Option<(Slot, bool)>,
}

struct Lowering<'a> {
    program: &'a dyn Program,
    unit: &'a Unit,
    id: UnitId,
    roots: &'a mut Table<Value, Option<(UnitId, Slot)>>,
    drafts: &'a mut Table<NodeId, Draft>,
    slots: &'a mut Table<Slot, SlotDraft>,
    operands: Vec<Slot>,
    reads: Vec<Span>,
    meanings: Vec<Meaning>,
    cases: Vec<Int>,
    case_sets: Vec<Vec<Int>>,
    definitions: Vec<Definition>,
    arguments: Span,
    results: Span,
    /// For each segment with merges, the first of their slots.
    merges: Table<SegmentId, Option<Slot>>,
    edges: Table<EdgeId, EdgeDraft>,
    sources: Vec<Option<Slot>>,
    lessons: Vec<Lesson>,
    scope: Scope,
    /// The views that can refute the guard being traced.
    views: Vec<Slot>,
    loops: FxHashMap<Op, LoopEntry>,
    /// By the slot of its final value, each value that a counted loop adds to.
    accumulators: FxHashMap<Slot, Accumulator>,
    place: Place,
}

impl Lowering<'_> {
    fn segment(&mut self, segment: SegmentId) {
        let unit = self.unit;
        let op = match unit.segments()[segment].start {
            Start::After(op) | Start::Within(op) => Some(op),
            _ => None,
        };
        self.place = Place { segment, phase: Phase::Header, op };
        self.emit(Kind::Header, None, Span::default());
        if let Some(edge) = self.dominating_edge(segment) {
            self.recall(self.edges[edge].lessons);
        }
        self.place.phase = Phase::Merges;
        self.parameters(segment);

        self.place.phase = Phase::Body;
        let ops = unit.op_range(segment);
        for index in ops.clone() {
            let is_suspended = index + 1 == ops.end && unit.segments()[segment].suspends;
            self.op(index, is_suspended);
        }
        if let Some(call) = unit.call_ending(segment) {
            let (reads, wanted) = (self.reads[ops.end - 1].range(), &unit.calls()[call].arguments);
            let end = reads.end.min(reads.start + wanted.end);
            self.emit(
                Kind::Call(call as u32),
                None,
                Span::new(end.min(reads.start + wanted.start)..end),
            );
        }
        self.start_counting();

        self.place.phase = Phase::Edges;
        let totals = self.bound_by_trip_count();
        for edge in unit.outgoing(segment) {
            self.edge(edge, &totals);
        }
    }

    /// The edge by which every path first enters `segment`.
    fn dominating_edge(&self, segment: SegmentId) -> Option<EdgeId> {
        let unit = self.unit;
        let mut entries = (unit.incoming(segment).iter())
            .filter(|&&edge| !unit.dominators().dominates(segment, unit.edges()[edge].from));
        entries.next().copied().filter(|_| entries.next().is_none())
    }

    fn parameter_type(&self, segment: SegmentId, index: usize) -> ValueType {
        match self.unit.parameters(segment).get(index) {
            Some(&value) => ValueType::of(self.program, value),
            None => self.unit.result_types()[index],
        }
    }

    fn parameter_count(&self, segment: SegmentId) -> usize {
        let is_exit = self.unit.exit() == Some(segment);
        if is_exit { self.unit.result_types().len() } else { self.unit.parameters(segment).len() }
    }

    /// The slot of one merge. A segment with one way in has none: it shares its sources' slots.
    fn merge_slot(&mut self, segment: SegmentId, index: usize) -> Option<Slot> {
        if self.unit.incoming(segment).len() < 2 {
            return None;
        }
        if self.merges[segment].is_none() {
            self.merges[segment] = Some(Slot::new(self.slots.len()));
            for each in 0..self.parameter_count(segment) {
                self.new_slot(self.parameter_type(segment, each));
            }
        }
        self.merges[segment].map(|first| Slot::new(first.index() + index))
    }

    fn parameters(&mut self, segment: SegmentId) {
        let unit = self.unit;
        let mut slots = smallvec::SmallVec::<[Slot; 4]>::new();
        for index in 0..self.parameter_count(segment) {
            let value = unit.parameters(segment).get(index).copied();
            let slot = if let Some(counter) = value.and_then(|value| self.counter(segment, value)) {
                counter
            } else if let Some(merge) = self.merge_slot(segment, index) {
                self.emit(Kind::Merge, Some(merge), Span::default());
                merge
            } else if let &[edge] = unit.incoming(segment) {
                self.source(edge, index)
                    .unwrap_or_else(|| self.unknown(self.parameter_type(segment, index)))
            } else {
                self.numbered(
                    Kind::Argument,
                    self.parameter_type(segment, index),
                    Span::default(),
                    index,
                )
            };
            if let Some(value) = value {
                self.define(value, slot);
            }
            slots.push(slot);
        }
        if segment == Unit::ENTRY {
            self.arguments = Span::append(&mut self.operands, slots);
        } else if Some(segment) == unit.exit() {
            self.results = Span::append(&mut self.operands, slots);
            self.emit(Kind::Exit, None, self.results);
        }
    }

    /// The slot that `edge` passes to a parameter, if it passes a known one.
    fn source(&self, edge: EdgeId, index: usize) -> Option<Slot> {
        *self.edges[edge].sources.of(&self.sources).get(index)?
    }

    fn edge(&mut self, edge: EdgeId, totals: &FxHashMap<Slot, Accumulator>) {
        let unit = self.unit;
        let flow = &unit.edges()[edge];
        let mark = self.scope.mark();
        if let EdgeKind::Described { guard, .. } = &flow.kind {
            self.edges[edge].condition = self.assume_guard(guard, flow.to);
        }
        let views = Span::append(&mut self.operands, self.views.drain(..));
        self.emit(Kind::Gate(edge), None, views);

        let first = self.sources.len();
        if let EdgeKind::Return(_) = flow.kind {
            for index in 0..self.parameter_count(flow.to) {
                let ty = self.parameter_type(flow.to, index);
                let slot = self.numbered(Kind::Returned(edge), ty, Span::default(), index);
                self.sources.push(Some(slot));
            }
        }
        for (index, &input) in unit.inputs(edge).iter().enumerate() {
            let source = self
                .forwarded(input, flow.to, index)
                .map(|slot| self.with_total(flow, slot, totals));
            self.sources.push(source);
        }
        self.edges[edge].sources = Span::new(first..self.sources.len());
        for index in 0..self.sources.len() - first {
            if let Some(merge) = self.merge_slot(flow.to, index) {
                self.input(edge, self.source(edge, index), merge);
            }
        }
        self.edges[edge].lessons = self.remember_since(mark);
        self.forget_since(mark);
    }

    fn forwarded(&mut self, input: Input, to: SegmentId, index: usize) -> Option<Slot> {
        let slot = self.read_value(input.value()?);
        (self.slots[slot].ty == self.parameter_type(to, index)).then_some(slot)
    }

    /// Feeds `merge` along `edge`. The input stays only if the merge does.
    fn input(&mut self, edge: EdgeId, source: Option<Slot>, merge: Slot) {
        let flow = &self.unit.edges()[edge];
        let (segment, phase) =
            if flow.is_backward() { (flow.from, Phase::Edges) } else { (flow.to, Phase::Inputs) };
        let operands = Span::append(&mut self.operands, source);
        let op = self.unit.ops(flow.from).last().copied();
        let node = Node {
            kind: Kind::Input(edge),
            segment,
            out: Some(merge),
            operands,
            op,
            ordinal: None,
        };
        self.drafts.push(Draft { node, phase, essential: false });
    }

    fn new_slot(&mut self, ty: ValueType) -> Slot {
        let slot = Slot::new(self.slots.len());
        self.slots.push(SlotDraft {
            ty,
            root: slot,
            draft: None,
            current: slot,
            basis: None,
            unbounded: None,
            is_constant: false,
        })
    }

    /// Adds a node that always stays.
    fn emit(&mut self, kind: Kind, out: Option<Slot>, operands: Span) -> &mut Draft {
        let Place { segment, phase, op } = self.place;
        let node = Node { kind, segment, out, operands, op, ordinal: None };
        let id = self.drafts.push(Draft { node, phase, essential: true });
        if let Some(out) = out {
            self.slots[out].draft = Some(id);
        }
        &mut self.drafts[id]
    }

    /// Adds a node that computes a result or an argument.
    fn numbered(&mut self, kind: Kind, ty: ValueType, operands: Span, ordinal: usize) -> Slot {
        let slot = self.new_slot(ty);
        self.emit(kind, Some(slot), operands).node.ordinal = Some(Ordinal::new(ordinal));
        slot
    }

    /// Adds a derived step, which stays only if something reads it.
    fn derive(&mut self, kind: Kind, ty: ValueType, operands: &[Slot]) -> Slot {
        let (slot, operands) =
            (self.new_slot(ty), Span::append(&mut self.operands, operands.iter().copied()));
        self.emit(kind, Some(slot), operands).essential = false;
        slot
    }

    fn unknown(&mut self, ty: ValueType) -> Slot {
        self.derive(Kind::Unknown, ty, &[])
    }

    /// Runs `body` with new nodes going to `place`.
    fn at<R>(&mut self, place: Place, body: impl FnOnce(&mut Self) -> R) -> R {
        let before = std::mem::replace(&mut self.place, place);
        let result = body(self);
        self.place = before;
        result
    }

    fn define(&mut self, value: Value, slot: Slot) {
        *self.roots.entry(value) = Some((self.id, self.slots[slot].root));
        self.definitions.push(Definition { value, slot, segment: self.place.segment });
    }

    /// The node that computes the value which `slot` looks at.
    fn definition(&self, slot: Slot) -> Option<Node> {
        Some(self.drafts[self.slots[self.slots[slot].root].draft?].node)
    }

    fn operand(&self, node: &Node, position: usize) -> Slot {
        node.operands.of(&self.operands)[position]
    }
}
