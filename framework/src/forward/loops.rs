//! The loops of a solved program, and how the solver went round them.

use super::{Solution, SparseForward, Step};
use crate::control::{Start, UnitId};
use crate::{Block, Op};

/// A loop of the program: a region op that repeats, or a cycle of branches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LoopReport {
    /// The op that defines its function.
    pub function: Option<Op>,
    /// The op that first sends control into it: the loop op itself, or a branch.
    pub entered_by: Option<Op>,
    /// The block at its head. There is none where an opaque op may run its regions again.
    pub head: Option<Block>,
    /// The loop around it, by its position among the solution's loops.
    pub parent: Option<usize>,
    /// How often the solver went round it.
    pub passes: u32,
}

impl<A: SparseForward> Solution<'_, A> {
    /// The program's loops, function by function, each before those inside it.
    pub fn loops(&self) -> Vec<LoopReport> {
        let mut reports = Vec::new();
        for (unit, first) in self.first_loops() {
            let context = self.context(unit);
            reports.extend(context.equations.loops.iter().map(|(id, each)| LoopReport {
                function: context.unit.callable(),
                entered_by: context.op_entering(each.head),
                head: match context.unit.segments()[each.head].start {
                    Start::Block(block) => Some(block),
                    _ => None,
                },
                parent: each.parent.map(|parent| first + parent.index()),
                passes: self.states[unit].loops[id].passes,
            }));
        }
        reports
    }

    /// Each change of a value inside a loop, in order within each function.
    ///
    /// It is empty unless the solve ran with [`Options::history`](crate::Options::history).
    pub fn history(&self) -> Vec<Step<&A::Fact>> {
        let mut steps = Vec::new();
        for (unit, first) in self.first_loops() {
            let context = self.context(unit);
            let (equations, values) = (context.equations, context.equations.values_by_slot());
            for record in &self.states[unit].history {
                let slot = equations.shown_as(record.slot);
                steps.extend(values[slot].iter().filter_map(|&value| {
                    let segment = self.home(value)?.segment;
                    let inner = equations.segments[segment].inner?;
                    Some(Step {
                        value,
                        change: record.change,
                        fact: record.fact.as_ref(),
                        within: first + inner.index(),
                        at_head: equations.loops[inner].head == segment
                            && context.unit.parameters(segment).contains(&value),
                    })
                }));
            }
        }
        steps
    }

    /// Each function, with the position of its first loop among all loops.
    fn first_loops(&self) -> impl Iterator<Item = (UnitId, usize)> {
        self.states.keys().scan(0, |count, unit| {
            let first = *count;
            *count += self.context(unit).equations.loops.len();
            Some((unit, first))
        })
    }
}
