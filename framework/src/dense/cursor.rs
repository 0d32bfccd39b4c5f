//! Reading a dense result between the stored states.

use super::DenseSolution;
use super::problem::End;
use crate::control::{Position, SegmentId, UnitId};
use crate::{Lattice, Op};

/// Reads the state before or after any op of a [`DenseSolution`], by replaying the ops around it.
///
/// Ask in any order. Going through a block in either direction costs at most two transfers for each
/// op, and a jump within a run of `n` ops costs `√n`.
pub struct Cursor<'s, 'p, S> {
    solution: &'s DenseSolution<'p, S>,
    replay: Replay<S>,
}

/// The states that have been worked out within one segment.
pub(super) struct Replay<S> {
    /// The segment being read. Its ops, in the order of the flow, are cut into equal stretches.
    segment: Option<(UnitId, SegmentId)>,
    /// The state at the start of each stretch that has been reached.
    checkpoints: Vec<S>,
    /// The stretch being read, and its states as far as they have been asked for.
    stretch: usize,
    states: Vec<S>,
}

impl<'s, 'p, S: Lattice> Cursor<'s, 'p, S> {
    pub(super) fn new(solution: &'s DenseSolution<'p, S>) -> Self {
        Self { solution, replay: Replay::new() }
    }

    /// The state just before `op` starts, or `None` if it never does.
    pub fn before(&mut self, op: Op) -> Option<&S> {
        self.replay.before(self.solution, op)
    }

    /// The state when `op` has finished, regions and callee included, or `None` if it never does.
    /// For a terminator, it is the state in which control departs.
    pub fn after(&mut self, op: Op) -> Option<&S> {
        self.replay.after(self.solution, op)
    }
}

impl<S: Lattice> Replay<S> {
    pub fn new() -> Self {
        Self { segment: None, checkpoints: Vec::new(), stretch: 0, states: Vec::new() }
    }

    pub fn before(&mut self, solution: &DenseSolution<'_, S>, op: Op) -> Option<&S> {
        self.seek(solution, solution.problem.scope.graph().position(op)?, 0)
    }

    pub fn after<'a>(&'a mut self, solution: &'a DenseSolution<'_, S>, op: Op) -> Option<&'a S> {
        let problem = &solution.problem;
        let at = problem.scope.graph().position(op)?;
        let unit = &problem.scope.graph()[at.unit];
        if unit.segments()[at.segment].suspends && unit.ops(at.segment).last() == Some(&op) {
            return solution.state(at.unit, *problem.continuations.get(&op)?, End::Top);
        }
        self.seek(solution, at, 1)
    }

    /// The state `offset` ops below the point before the op at `at`.
    fn seek(&mut self, solution: &DenseSolution<'_, S>, at: Position, offset: usize) -> Option<&S> {
        let (problem, Position { unit, segment, index }) = (&solution.problem, at);
        let ops = problem.scope.graph()[unit].op_range(segment);
        let point = index as usize + offset;
        let (passed, _) = problem.direction.order(point - ops.start, ops.end - point);
        if self.segment != Some((unit, segment)) {
            let (source, _) = problem.direction.order(End::Top, End::Bottom);
            self.checkpoints = vec![solution.state(unit, segment, source)?.clone()];
            self.segment = Some((unit, segment));
            self.states.clear();
        }
        let length = ops.len().isqrt();
        let stretch = passed / length;
        for known in self.checkpoints.len() - 1..stretch {
            let mut state = self.checkpoints[known].clone();
            for passed in known * length..(known + 1) * length {
                problem.pass_op(unit, segment, passed, &mut state);
            }
            self.checkpoints.push(state);
        }
        if self.states.is_empty() || self.stretch != stretch {
            (self.stretch, self.states) = (stretch, vec![self.checkpoints[stretch].clone()]);
        }
        for known in self.states.len() - 1..passed % length {
            let mut state = self.states[known].clone();
            problem.pass_op(unit, segment, stretch * length + known, &mut state);
            self.states.push(state);
        }
        Some(&self.states[passed % length])
    }
}
