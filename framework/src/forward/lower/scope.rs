//! What the guards above a program point say: which view of each value is in force, and how pairs
//! of values compare.

use rustc_hash::FxHashMap;

use super::Lowering;
use crate::forward::equations::{Kind, Slot, Test};
use crate::handle::Span;
use crate::{Relation, Value, ValueType};

/// How many ops back a value is recomputed from a newer view of what it derives from.
const RECOMPUTE_DEPTH: u32 = 3;

/// One thing that a guard teaches. Slots that name values are roots.
#[derive(Clone, Copy)]
pub(super) enum Lesson {
    View { root: Slot, view: Slot },
    Relation { pair: (Slot, Slot), relation: Relation },
}

#[derive(Default)]
pub(super) struct Scope {
    /// Keyed by two roots in increasing order.
    relations: FxHashMap<(Slot, Slot), Relation>,
    /// Each lesson in force, with the one that undoes it.
    log: Vec<(Lesson, Lesson)>,
}

impl Scope {
    pub fn mark(&self) -> usize {
        self.log.len()
    }
}

impl Lowering<'_> {
    /// Puts `lesson` in force and returns the one that it replaces.
    fn apply(&mut self, lesson: Lesson) -> Lesson {
        match lesson {
            Lesson::View { root, view } => {
                Lesson::View { root, view: std::mem::replace(&mut self.slots[root].current, view) }
            }
            Lesson::Relation { pair, relation } => {
                let relations = &mut self.scope.relations;
                let old = if relation.is_all() {
                    relations.remove(&pair)
                } else {
                    relations.insert(pair, relation)
                };
                Lesson::Relation { pair, relation: old.unwrap_or(Relation::all()) }
            }
        }
    }

    fn learn(&mut self, lesson: Lesson) {
        let undo = self.apply(lesson);
        self.scope.log.push((lesson, undo));
    }

    pub(super) fn forget_since(&mut self, mark: usize) {
        while self.scope.log.len() > mark {
            let (_, undo) = self.scope.log.pop().expect("the log is longer than the mark");
            self.apply(undo);
        }
    }

    /// Saves the lessons learnt since `mark`, for [`recall`](Self::recall).
    pub(super) fn remember_since(&mut self, mark: usize) -> Span {
        Span::append(&mut self.lessons, self.scope.log[mark..].iter().map(|(lesson, _)| *lesson))
    }

    pub(super) fn recall(&mut self, lessons: Span) {
        for index in lessons.range() {
            self.learn(self.lessons[index]);
        }
    }

    /// Opens a view of `parent`, which is in force from now on.
    pub(super) fn view(&mut self, parent: Slot, test: Test, others: &[Slot]) -> Slot {
        let old = self.slots[parent];
        let operands: smallvec::SmallVec<[Slot; 3]> =
            [parent].iter().chain(others).copied().collect();
        let view = self.derive(Kind::View(test), old.ty, &operands);
        let new = &mut self.slots[view];
        (new.root, new.basis, new.is_constant) = (old.root, old.basis, old.is_constant);
        self.learn(Lesson::View { root: old.root, view });
        view
    }

    /// The slot for a use of `value` here. One that is not defined yet is part of a cycle in a graph
    /// region, or belongs to an enclosing function.
    pub(super) fn read_value(&mut self, value: Value) -> Slot {
        match self.roots.get(value) {
            Some(&Some((unit, root))) if unit == self.id => self.read_within(root, RECOMPUTE_DEPTH),
            _ => self.unknown(ValueType::of(self.program, value)),
        }
    }

    /// The slot for a use here of the value that `slot` looks at.
    pub(super) fn read(&mut self, slot: Slot) -> Slot {
        self.read_within(self.slots[slot].root, RECOMPUTE_DEPTH)
    }

    /// Where a guard has since narrowed `x`, an earlier `x + 1` is narrowed with it.
    fn read_within(&mut self, root: Slot, depth: u32) -> Slot {
        let current = self.slots[root].current;
        let Some(basis) = self.slots[current].basis.filter(|_| depth > 0) else { return current };
        let source = self.slots[basis].root;
        let newer = self.read_within(source, depth - 1);
        // A view that was opened earlier than the basis says no more than it does.
        if newer <= basis {
            return current;
        }
        let node = self.definition(root).expect("a slot with a basis has a definition");
        let operands: smallvec::SmallVec<[Slot; 2]> = (node.operands.of(&self.operands).iter())
            .map(|&operand| if self.slots[operand].root == source { newer } else { operand })
            .collect();
        let place = super::Place { op: node.op, ..self.place };
        self.at(place, |this| {
            let recomputed = this.derive(node.kind, this.slots[root].ty, &operands);
            let view = this.view(current, Test::Agrees, &[recomputed]);
            this.slots[view].basis = Some(newer);
            view
        })
    }

    /// How the values that the two slots look at can compare here.
    pub(super) fn relation(&self, left: Slot, right: Slot) -> Relation {
        let (left, right) = (self.slots[left].root, self.slots[right].root);
        let known = |pair| self.scope.relations.get(&pair).copied().unwrap_or(Relation::all());
        match left.cmp(&right) {
            std::cmp::Ordering::Equal => Relation::EQUAL,
            std::cmp::Ordering::Less => known((left, right)),
            std::cmp::Ordering::Greater => known((right, left)).swapped(),
        }
    }

    /// Records that the two values compare in one of these ways.
    pub(super) fn relate(&mut self, left: Slot, relation: Relation, right: Slot) {
        let (left, right) = (self.slots[left].root, self.slots[right].root);
        let relation = relation & self.relation(left, right);
        // Contradictory guards are refuted by their own comparisons.
        if left == right || relation.is_empty() {
            return;
        }
        let (pair, relation) = if left < right {
            ((left, right), relation)
        } else {
            ((right, left), relation.swapped())
        };
        self.learn(Lesson::Relation { pair, relation });
    }
}
