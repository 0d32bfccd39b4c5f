//! The causes of sparse forward facts.

mod causes;
mod control;
mod loss;

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::{Cause, CauseId, CauseIds, Explainer, IN_THIS_CALL, Loss, NO_PATH, first_dead};
use crate::control::{EdgeId, SegmentId};
use crate::drivers::forward::{Forward, ForwardFrame};
use crate::engine::{Change, End, InstanceId, View};
use crate::flow::{Kind, Node, NodeId, Note, Origin, Premise, Slot};
use crate::lower::Home;
use crate::{FactTable, Lists, Op, Program, ProofStep, Solution, SparseForward, Table, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Subject {
    Fact(InstanceId, Slot),
    /// A value that has the fact of another, which is forwarded to it.
    Forwarded(Value),
    /// An input of a merge for which a refiner has words.
    Passed(InstanceId, NodeId),
    /// An op that stores this operand in a global.
    Stored(Op, usize),
    /// An edge that brings an unknown value to a merge.
    Produced(InstanceId, NodeId),
    /// One of the things that the relation between the operands of a slot's op rests on.
    Premise(InstanceId, Slot, usize),
    /// One line of the proofs of the lemmas about a node.
    Step(InstanceId, NodeId, usize),
    Segment(InstanceId, SegmentId),
    DeadEdge(InstanceId, EdgeId),
    NoPath,
}

pub(crate) struct ForwardCauses<'s, A: SparseForward> {
    view: View<'s, Forward<A>>,
    table: FactTable<'s, A::Fact>,
    ids: CauseIds<Subject>,
    indices: Table<InstanceId, OnceCell<Index<'s, A::Fact>>>,
    losses: OnceCell<loss::Losses>,
}

/// What explaining looks up by slot.
struct Index<'s, F> {
    values: Lists<Slot, Value>,
    /// The slot with the same fact that is past any pi-nodes that changed nothing.
    telling: Table<Slot, Slot>,
    first_dead: Table<SegmentId, SegmentId>,
    /// The last widening of a slot or of its summary, and the last narrowing after it.
    moves: FxHashMap<(Slot, Option<End>), [Option<&'s F>; 2]>,
}

/// One slot of one instance.
struct At<'c, 's, A: SparseForward> {
    causes: &'c ForwardCauses<'s, A>,
    id: InstanceId,
    frame: ForwardFrame<'s, A>,
    slot: Slot,
    node: &'s Node,
    operands: &'s [Slot],
}

impl<'s, A: SparseForward> ForwardCauses<'s, A> {
    pub fn new(solution: &'s Solution<'_, A>) -> Self {
        let view = solution.view();
        let indices = view.solved.instances().map(|_| OnceCell::new()).collect();
        let (ids, losses) = Default::default();
        Self { view, table: solution.table(), ids, indices, losses }
    }

    fn at(&self, id: InstanceId, slot: Slot) -> At<'_, 's, A> {
        let frame = self.view.frame(id);
        let node = &frame.system.nodes[frame.system.definer(slot)];
        At { causes: self, id, frame, slot, node, operands: frame.system.operands(node) }
    }

    fn index(&self, id: InstanceId) -> &Index<'s, A::Fact> {
        self.indices[id].get_or_init(|| {
            let (frame, mut moves) = (self.view.frame(id), FxHashMap::default());
            for event in &frame.state.events {
                let (key, fact) = ((event.slot, event.summary), event.fact.as_ref());
                match event.change {
                    Change::Widened => _ = moves.insert(key, [fact, None]),
                    Change::Narrowed => _ = moves.entry(key).and_modify(|it| it[1] = fact),
                    Change::Cleared => _ = moves.remove(&key),
                    Change::Computed => {}
                }
            }
            let graph = frame.system;
            let mut telling: Table<Slot, Slot> = graph.slots.keys().collect();
            for node in graph.nodes.values() {
                if let (Kind::Pi(_), Some(pi), &[parent, ..]) =
                    (node.kind, node.out, graph.operands(node))
                    && frame.fact(parent) == frame.fact(pi)
                {
                    telling[pi] = telling[parent];
                }
            }
            let first_dead = first_dead(frame.unit, |segment| frame.state.reaches(segment));
            Index { values: graph.values_by_slot(), telling, first_dead, moves }
        })
    }

    /// Whether what holds of `subject` is not true of all the calls of its function.
    fn depends_on_context(&self, subject: Subject) -> bool {
        let states = |id| {
            let frame = self.view.frame(id);
            [frame.state, self.view.solved.state(frame.instance.unit)]
        };
        match subject {
            Subject::Fact(id, slot) => states(id)[0].fact(slot) != states(id)[1].fact(slot),
            Subject::Segment(id, at) => states(id).map(|it| it.reaches(at)) == [false, true],
            Subject::DeadEdge(id, edge) => states(id)[1].taken[edge],
            _ => false,
        }
    }

    /// The fact that is kept at `home`, or why control never gets there.
    fn subject_at(&self, home: Option<Home>) -> Subject {
        let Some(Home { unit, segment, slot }) = home else { return Subject::NoPath };
        let id = self.view.solved.overall(unit);
        match self.view.frame(id).state.reaches(segment) {
            true => Subject::Fact(id, slot),
            false => Subject::Segment(id, segment),
        }
    }

    fn steps(&self, id: InstanceId, node: NodeId) -> Vec<ProofStep> {
        let lemmas = self.view.frame(id).lemmas(node).iter();
        lemmas.flat_map(|lemma| (lemma.steps)(self.view.program)).collect()
    }

    /// The cause of what `text` says, if a lemma about `node` is behind it.
    fn proved(&self, id: InstanceId, node: NodeId, text: impl Fn() -> String) -> Option<Cause> {
        let op = self.view.frame(id).lemmas(node).first()?.op;
        let steps = (0..self.steps(id, node).len()).map(|at| Subject::Step(id, node, at));
        Some(self.ids.cause(text() + ": it is proved", Some(op), steps))
    }

    fn definition(&self, value: Value) -> Subject {
        self.subject_at(self.view.rules.lowered.home(value))
    }

    /// What a refiner said of `value`, and the op that it speaks of.
    fn refiners_reason(&self, value: Value) -> Option<(String, Option<Op>)> {
        let graph = &self.view.rules.lowered.units[self.view.rules.lowered.home(value)?.unit];
        let Premise { origin: Origin::Refiner(note), op } = graph.reason(value)? else {
            return None;
        };
        Some((self.words(graph.note(note), op), op))
    }

    fn words(&self, note: Note, op: Option<Op>) -> String {
        note.reason.replace("{op}", op.map_or("an op", |op| self.view.program.op_name(op)))
    }

    /// Whether `value` shares the slot of another, for a reason that a refiner gave.
    fn is_explained_copy(&self, value: Value) -> bool {
        let Subject::Fact(id, slot) = self.definition(value) else { return false };
        self.at(id, slot).result() != Some(value) && self.refiners_reason(value).is_some()
    }

    fn source_of(&self, id: InstanceId, input: NodeId) -> Option<At<'_, 's, A>> {
        let graph = self.view.frame(id).system;
        Some(self.at(id, *graph.operands(&graph.nodes[input]).first()?))
    }
}

impl<'c, 's, A: SparseForward> At<'c, 's, A> {
    /// Another slot of the same instance.
    fn to(&self, slot: Slot) -> Self {
        self.causes.at(self.id, slot)
    }

    fn fact(&self) -> Option<&'s A::Fact> {
        self.frame.fact(self.slot)
    }

    fn values(&self) -> &'c [Value] {
        &self.causes.index(self.id).values[self.slot]
    }

    /// The result that this slot's own node computes.
    fn result(&self) -> Option<Value> {
        let node = self.to(self.frame.system.slots[self.slot].root).node;
        let Origin::Result(at) = node.origin else { return None };
        self.frame.program.results(node.op?).get(at.index()).copied()
    }

    /// The same fact, past any pi-nodes that changed nothing.
    fn telling(self) -> Self {
        self.to(self.causes.index(self.id).telling[self.slot])
    }

    fn subject(self) -> Subject {
        Subject::Fact(self.id, self.telling().slot)
    }
}

impl<A: SparseForward> Explainer for ForwardCauses<'_, A> {
    fn program(&self) -> &dyn Program {
        self.view.program
    }

    fn why_value(&self, value: Value) -> CauseId {
        self.ids.id(match self.definition(value) {
            Subject::Fact(id, slot)
                if self.at(id, slot).telling().values().first() != Some(&value) =>
            {
                Subject::Forwarded(value)
            }
            _ if self.is_explained_copy(value) => Subject::Forwarded(value),
            own => own,
        })
    }

    fn why_operand(&self, op: Op, operand: usize) -> CauseId {
        match self.subject_at(self.table.read_at(op, operand)) {
            Subject::Fact(id, slot) => match self.program().operands(op).get(operand) {
                Some(&value) if self.table.fact(value) == self.at(id, slot).fact() => {
                    self.why_value(value)
                }
                _ => self.ids.id(self.at(id, slot).subject()),
            },
            other => self.ids.id(other),
        }
    }

    fn why_reached(&self, op: Op) -> CauseId {
        let (position, solved) = (self.view.graph.position(op), self.view.solved);
        let subject = position.map(|at| Subject::Segment(solved.overall(at.unit), at.segment));
        self.ids.id(subject.unwrap_or(Subject::NoPath))
    }

    fn cause(&self, id: CauseId) -> Cause {
        let subject = self.ids.question(id);
        let mut cause = match subject {
            Subject::Fact(id, slot) => {
                let at = self.at(id, slot);
                let text = || format!("{} is {}", at.name(), at.frame.describe(at.fact()));
                self.proved(id, at.frame.system.definer(slot), text).unwrap_or_else(|| at.cause())
            }
            Subject::Step(id, node, position) => {
                let step = self.steps(id, node).swap_remove(position);
                self.ids.cause(step.text, step.op, [])
            }
            Subject::Forwarded(value) => self.of_forwarded(value),
            Subject::Stored(op, operand) => {
                let stored = self.subject_at(self.table.read_at(op, operand));
                self.ids.cause(
                    format!("{} writes it", self.program().op_name(op)),
                    Some(op),
                    [stored],
                )
            }
            Subject::Produced(id, input) | Subject::Passed(id, input) => self.of_input(id, input),
            Subject::Premise(id, slot, position) => self.at(id, slot).premise(position),
            Subject::Segment(id, segment) => self.of_segment(id, segment),
            Subject::DeadEdge(id, edge) => self.of_dead_edge(id, edge),
            Subject::NoPath => self.ids.cause(NO_PATH, None, []),
        };
        if self.depends_on_context(subject) {
            cause.text.insert_str(0, IN_THIS_CALL);
        }
        cause
    }

    fn loss(&self, id: CauseId) -> Option<Loss> {
        let subject = match self.ids.question(id) {
            Subject::Forwarded(value) => self.definition(value),
            Subject::Stored(op, operand) => self.subject_at(self.table.read_at(op, operand)),
            Subject::Passed(id, input) => self.source_of(id, input)?.subject(),
            own => own,
        };
        let &(kind, at) = self.losses.get_or_init(|| self.find_losses()).get(&subject)?;
        Some(Loss { kind, at: self.ids.id(at) })
    }
}
