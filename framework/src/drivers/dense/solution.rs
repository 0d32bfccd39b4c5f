//! Running a dense analysis, and its result.

use std::cell::RefCell;

use super::cursor::Replay;
use super::direction::{Downwards, Upwards};
use super::points::Points;
use super::{Cursor, Dense, DenseBackward, DenseForward, Directed, Direction, Side};
use crate::control::{ControlGraph, EdgeId, SegmentId, UnitId};
use crate::drivers::Extent;
use crate::engine::{RunRound, Solved, View, on_one_thread, on_threads};
use crate::explain::DenseCauses;
use crate::{
    Block, Diagnostic, Explainer, Explanation, Findings, Lattice, LoopReport, Op, Program,
    Reachability, Solver, Statistics, Step, Value, Violation,
};

impl<'p> Solver<'p> {
    /// Runs a dense forward analysis over all code that a path leads to.
    pub fn solve_dense_forward<A: DenseForward + 'p>(
        &self,
        analysis: A,
    ) -> DenseSolution<'p, A::State> {
        self.solve_dense_forward_over(analysis, &self.everything())
    }

    /// Runs a dense forward analysis over the code and edges that another analysis left feasible.
    pub fn solve_dense_forward_over<A: DenseForward + 'p>(
        &self,
        analysis: A,
        reachability: &Reachability<'_>,
    ) -> DenseSolution<'p, A::State> {
        self.dense(Downwards(analysis), reachability, on_one_thread)
    }

    /// As [`solve_dense_forward_over`](Self::solve_dense_forward_over), on the threads of a
    /// [`parallel`](Self::parallel) solver.
    pub fn solve_dense_forward_parallel<A: DenseForward<State: Send + Sync> + Sync + 'p>(
        &self,
        analysis: A,
        reachability: &Reachability<'_>,
    ) -> DenseSolution<'p, A::State> {
        self.dense(Downwards(analysis), reachability, on_threads)
    }

    /// Runs a dense backward analysis over all code that a path leads to.
    pub fn solve_dense_backward<A: DenseBackward + 'p>(
        &self,
        analysis: A,
    ) -> DenseSolution<'p, A::State> {
        self.solve_dense_backward_over(analysis, &self.everything())
    }

    /// Runs a dense backward analysis over the code and edges that another analysis left feasible.
    pub fn solve_dense_backward_over<A: DenseBackward + 'p>(
        &self,
        analysis: A,
        reachability: &Reachability<'_>,
    ) -> DenseSolution<'p, A::State> {
        self.dense(Upwards(analysis), reachability, on_one_thread)
    }

    /// As [`solve_dense_backward_over`](Self::solve_dense_backward_over), on the threads of a
    /// [`parallel`](Self::parallel) solver.
    pub fn solve_dense_backward_parallel<A: DenseBackward<State: Send + Sync> + Sync + 'p>(
        &self,
        analysis: A,
        reachability: &Reachability<'_>,
    ) -> DenseSolution<'p, A::State> {
        self.dense(Upwards(analysis), reachability, on_threads)
    }

    fn dense<D: Directed + 'p>(
        &self,
        analysis: D,
        reachability: &Reachability<'_>,
        run_round: RunRound<Dense<'p, D>>,
    ) -> DenseSolution<'p, D::State> {
        let (program, direction) = (self.program(), analysis.direction());
        let extent = Extent::new(self, reachability, analysis.calls());
        let units: Vec<_> = self.graph().units().keys().collect();
        let points = self
            .workers
            .map(&units, |program, (), &id| Points::new(program, &extent, id, direction));
        let rules = Box::new(Dense { extent, points: points.into(), analysis });
        let (solved, reachability) =
            (self.run(&*rules, run_round), rules.extent.reachability.clone());
        let reported = RefCell::new(Replay::new());
        let mut solution = DenseSolution { program, rules, solved, reachability, reported };
        if direction == Direction::Forward {
            let mut refined = Reachability::from_fn(
                self.graph().clone(),
                |unit, segment| solution.state(unit, segment, Side::Top).is_some(),
                |unit, edge| solution.takes_edge(unit, edge),
            );
            refined.callees = std::mem::take(&mut solution.reachability.callees);
            solution.reachability = refined;
        }
        solution
    }
}

/// The result of a [`DenseForward`] or [`DenseBackward`] analysis whose states are `S`.
///
/// "Before" and "after" always follow the program, whichever way the states flowed. A point that is
/// unreachable has no state.
pub struct DenseSolution<'p, S> {
    program: &'p dyn Program,
    pub(super) rules: Box<Dense<'p, dyn Directed<State = S> + 'p>>,
    solved: Solved<S>,
    reachability: Reachability<'p>,
    /// Where a report has got to. It asks about one op after another, and holds no cursor.
    reported: RefCell<Replay<S>>,
}

impl<'p, S: Lattice> DenseSolution<'p, S> {
    /// A way to read the state before or after any op.
    pub fn cursor(&self) -> Cursor<'_, 'p, S> {
        Cursor::new(self)
    }

    /// The state at the top of `block`, where its arguments are defined.
    pub fn at_start(&self, block: Block) -> Option<&S> {
        let (unit, segment) = self.graph().block_start(block)?;
        self.state(unit, segment, Side::Top)
    }

    /// The text of `state`.
    pub fn describe(&self, state: &S) -> String {
        self.rules.analysis.describe(state, self.program)
    }

    /// The text of how `state` differs from `since`, such as `{…, +%x}`, or `None` if the analysis
    /// would have it [described](Self::describe) whole.
    pub fn describe_changes(&self, state: &S, since: &S) -> Option<String> {
        let changes = self.rules.analysis.changes(state, since, self.program)?;
        Some(format!("{{…{}}}", String::from_iter(changes.iter().map(|it| format!(", {it}")))))
    }

    /// What is known where `value` is defined, with a short tree of its causes, ready to print.
    pub fn explain(&self, value: Value) -> Explanation {
        Explanation::of_value(&DenseCauses::new(self), value)
    }

    /// Checks that each state covers what its ops, its edges and its calls can bring.
    pub fn check(&self) -> Result<(), Violation> {
        self.view().check()
    }

    /// The program.
    pub fn program(&self) -> &'p dyn Program {
        self.program
    }

    /// The code and edges that the analysis ran over, less those that a forward one ruled out.
    pub fn reachability(&self) -> &Reachability<'p> {
        &self.reachability
    }

    /// One entry for each function in which the solver ran out of steps.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.solved.diagnostics
    }

    pub(crate) fn view(&self) -> View<'_, Dense<'p, dyn Directed<State = S> + 'p>> {
        View {
            rules: &self.rules,
            program: self.program,
            graph: self.graph(),
            solved: &self.solved,
        }
    }

    pub(super) fn graph(&self) -> &ControlGraph {
        self.reachability.graph()
    }

    pub(super) fn state(&self, unit: UnitId, segment: SegmentId, side: Side) -> Option<&S> {
        let is_reached =
            self.solved.is_entered(unit) && self.reachability.reaches_segment(unit, segment);
        self.solved.state(unit).fact(side.of(segment)).filter(|_| is_reached)
    }

    /// The state after `op`, by its `changes` or else whole, unless it reads as the one before.
    fn after_text(&self, op: Op, changes: impl Fn(&S, &S) -> Option<String>) -> Option<String> {
        let mut replay = self.reported.borrow_mut();
        let before = &replay.before(self, op)?.clone();
        let after = replay.after(self, op).filter(|&after| after != before)?;
        let (text, unchanged) = match changes(after, before) {
            Some(text) => (text, changes(after, after)),
            None => (self.describe(after), Some(self.describe(before))),
        };
        (Some(&text) != unchanged.as_ref()).then(|| format!("after: {text}"))
    }

    /// The state [at the start](Self::at_start) of `block`, if a report should show it. A module's
    /// block only defines functions and globals, and has none worth showing.
    pub fn shown_at_start(&self, block: Block) -> Option<&S> {
        let (graph, program) = (self.graph(), self.program);
        let (unit, _) = graph.block_start(block)?;
        let has_values =
            |&op: &Op| !program.operands(op).is_empty() || !program.results(op).is_empty();
        let is_code = graph[unit].callable().is_some() || program.ops(block).iter().any(has_values);
        self.at_start(block).filter(|_| is_code)
    }

    fn takes_edge(&self, unit: UnitId, edge: EdgeId) -> bool {
        let flow = &self.graph()[unit].edges()[edge];
        let passes = |state: &S| {
            !self.rules.points[unit].conditions.contains_key(&edge)
                || self.rules.pass_edge(self.program, (unit, edge), &mut state.clone())
        };
        self.reachability.takes_edge(unit, edge)
            && self.state(unit, flow.to, Side::Top).is_some()
            && self.state(unit, flow.from, Side::Bottom).is_some_and(passes)
    }
}

/// A block shows the state at its top. An op shows the state after it, if that reads differently
/// from the one before. So the state at any point is the last one shown above it in its block.
impl<S: Lattice> Findings for DenseSolution<'_, S> {
    fn reachability(&self) -> &Reachability<'_> {
        &self.reachability
    }

    fn about_op(&self, op: Op) -> Option<String> {
        self.after_text(op, |_, _| None)
    }

    fn about_block(&self, block: Block) -> Option<String> {
        Some(format!("start: {}", self.describe(self.shown_at_start(block)?)))
    }

    fn listed_at_op(&self, op: Op) -> Option<String> {
        self.after_text(op, |after, before| self.describe_changes(after, before))
    }

    /// The changes are those since just before the nearest op that dominates the block.
    fn listed_at_block(&self, block: Block, _: &[Block]) -> Option<String> {
        let (state, (unit, segment)) =
            (self.shown_at_start(block)?, self.graph().block_start(block)?);
        let (unit, mut replay) = (&self.graph()[unit], self.reported.borrow_mut());
        let above = std::iter::successors(Some(segment), |&each| unit.dominators().parent(each));
        let op = above.skip(1).find_map(|each| unit.ops(each).last());
        let since = op.and_then(|&op| replay.before(self, op));
        let changes = since.and_then(|since| self.describe_changes(state, since));
        Some(format!("start: {}", changes.unwrap_or_else(|| self.describe(state))))
    }

    fn diagnostics(&self) -> &[Diagnostic] {
        &self.solved.diagnostics
    }

    fn statistics(&self) -> Option<Statistics> {
        Some(self.solved.statistics.clone())
    }

    fn loops(&self) -> Vec<LoopReport> {
        self.view().loops()
    }

    fn history(&self) -> Vec<Step<String>> {
        self.view().history(|state| self.describe(state))
    }

    fn check(&self) -> Result<(), Violation> {
        self.view().check()
    }

    fn explainer(&self) -> Option<Box<dyn Explainer + '_>> {
        Some(Box::new(DenseCauses::new(self)))
    }
}
