//! Looking up the final facts, without the program.

use std::any::Any;
use std::sync::Arc;

use crate::engine::Solved;
use crate::flow::{Kind, Node, Origin};
use crate::lower::{Home, Lowered};
use crate::{Op, Reachability, Relation, Value};

/// The facts of a [`Solution`](super::Solution), in a form that threads can share even though the
/// solution holds a program that they might not.
pub struct FactTable<'s, F> {
    pub(super) lowered: &'s Lowered,
    pub(super) solved: &'s Solved<F>,
    pub(super) reachability: &'s Reachability<'s>,
}

impl<F> Clone for FactTable<'_, F> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<F> Copy for FactTable<'_, F> {}

impl<'s, F> FactTable<'s, F> {
    /// See [`Solution::fact`](super::Solution::fact).
    #[inline]
    pub fn fact(self, value: Value) -> Option<&'s F> {
        self.fact_in(self.lowered.home(value)?)
    }

    /// See [`Solution::fact_at`](super::Solution::fact_at).
    #[inline]
    pub fn fact_at(self, op: Op, operand: usize) -> Option<&'s F> {
        self.fact_in(self.read_at(op, operand)?)
    }

    /// The operands of `op` that a guard may have narrowed, by position, with their facts there.
    /// Each of the others has the fact of its value.
    #[inline]
    pub fn narrowed_at(self, op: Op) -> impl Iterator<Item = (usize, &'s F)> {
        self.reachability.graph().position(op).into_iter().flat_map(move |at| {
            let graph = &self.lowered.units[at.unit];
            let reads = graph.reads[at.index as usize].of(&graph.operands).iter().enumerate();
            let renamed = reads.filter(|&(_, &slot)| graph.slots[slot].root != slot);
            renamed.filter_map(move |(index, &slot)| {
                Some((index, self.fact_in(Home { unit: at.unit, segment: at.segment, slot })?))
            })
        })
    }

    /// How the two operands of the integer operation `op`, which defines `result`, can compare,
    /// given the branches that lead to it. It is [`Relation::all`] for any other op.
    pub fn relation_at(self, op: Op, result: Value) -> Relation {
        let own = self.lowered.home(result).map(|Home { unit, slot, .. }| {
            let equations = &self.lowered.units[unit];
            equations.nodes[equations.definer(equations.slots[slot].root)]
        });
        match own {
            Some(Node {
                kind: Kind::Int(_, _, relation),
                op: from,
                origin: Origin::Result(_),
                ..
            }) if from == Some(op) => relation,
            _ => Relation::all(),
        }
    }

    /// The `T` that the analysis's refiners [prepared](crate::lower::Refiner::prepare), if they did.
    pub fn shared<T: Any + Send + Sync>(self) -> Option<Arc<T>> {
        self.lowered.shared.get()
    }

    /// Which code can run.
    pub fn reachability(self) -> &'s Reachability<'s> {
        self.reachability
    }

    #[inline]
    fn fact_in(self, Home { unit, segment, slot }: Home) -> Option<&'s F> {
        let state = self.solved.state(unit);
        state.fact(slot).filter(|_| state.reaches(segment))
    }

    #[inline]
    pub(crate) fn read_at(self, op: Op, operand: usize) -> Option<Home> {
        self.lowered.read_at(self.reachability.graph(), op, operand)
    }
}
