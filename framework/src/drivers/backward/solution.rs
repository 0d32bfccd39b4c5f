//! Running a sparse backward analysis, and its result.

use super::uses::Uses;
use super::{Backward, SparseBackward};
use crate::drivers::Extent;
use crate::engine::{RunRound, Solved, View, on_one_thread, on_threads};
use crate::explain::BackwardCauses;
use crate::{
    Calls, Diagnostic, Explainer, Explanation, Findings, LoopReport, Program, Reachability, Solver,
    Statistics, Step, Value, Violation,
};

impl<'p> Solver<'p> {
    /// Runs a sparse backward analysis over all code that a path leads to.
    pub fn solve_backward<A: SparseBackward>(&self, analysis: A) -> BackwardSolution<'p, A> {
        self.solve_backward_over(analysis, &self.everything())
    }

    /// Runs a sparse backward analysis over the code and edges that another analysis left feasible.
    /// What that found on other control flow, such as another program's, rules nothing out.
    pub fn solve_backward_over<A: SparseBackward>(
        &self,
        analysis: A,
        reachability: &Reachability<'_>,
    ) -> BackwardSolution<'p, A> {
        self.backward(analysis, reachability, on_one_thread)
    }

    /// As [`solve_backward_over`](Self::solve_backward_over), on the threads of a
    /// [`parallel`](Self::parallel) solver.
    pub fn solve_backward_parallel<A: SparseBackward<Fact: Send + Sync> + Sync>(
        &self,
        analysis: A,
        reachability: &Reachability<'_>,
    ) -> BackwardSolution<'p, A> {
        self.backward(analysis, reachability, on_threads)
    }

    fn backward<A: SparseBackward>(
        &self,
        analysis: A,
        reachability: &Reachability<'_>,
        run_round: RunRound<Backward<'p, A>>,
    ) -> BackwardSolution<'p, A> {
        let (program, extent) = (self.program(), Extent::new(self, reachability, Calls::Follow));
        let rules = Backward { analysis, uses: Uses::new(program, &extent), extent };
        BackwardSolution { program, solved: self.run(&rules, run_round), rules }
    }
}

/// The result of a [`SparseBackward`] analysis. It borrows the program, which so cannot change.
pub struct BackwardSolution<'p, A: SparseBackward> {
    program: &'p dyn Program,
    rules: Backward<'p, A>,
    solved: Solved<A::Fact>,
}

impl<'p, A: SparseBackward> BackwardSolution<'p, A> {
    /// The fact of `value`, or `None` if it is defined in unreachable code.
    pub fn fact(&self, value: Value) -> Option<&A::Fact> {
        let (unit, slot) = (*self.rules.uses.homes.get(value)?)?;
        self.solved.state(unit).fact(slot)
    }

    /// The text of the fact of `value`, or `unreached`.
    pub fn describe(&self, value: Value) -> String {
        self.about_value(value).unwrap_or_else(|| "unreached".to_owned())
    }

    /// The fact of `value` with a short tree of the uses behind it, ready to print.
    pub fn explain(&self, value: Value) -> Explanation {
        Explanation::of_value(&BackwardCauses::new(self.view()), value)
    }

    /// Checks that each fact covers what every use of its value asks for.
    pub fn check(&self) -> Result<(), Violation> {
        self.view().check()
    }

    /// The program.
    pub fn program(&self) -> &'p dyn Program {
        self.program
    }

    /// The analysis.
    pub fn analysis(&self) -> &A {
        &self.rules.analysis
    }

    /// The code and edges that the analysis ran over.
    pub fn reachability(&self) -> &Reachability<'p> {
        &self.rules.extent.reachability
    }

    /// One entry for each function in which the solver ran out of steps.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.solved.diagnostics
    }

    fn view(&self) -> View<'_, Backward<'_, A>> {
        let Self { program, rules, solved } = self;
        View { rules, program: *program, graph: rules.extent.graph(), solved }
    }
}

impl<A: SparseBackward> Findings for BackwardSolution<'_, A> {
    fn reachability(&self) -> &Reachability<'_> {
        &self.rules.extent.reachability
    }

    fn about_value(&self, value: Value) -> Option<String> {
        Some(self.rules.analysis.describe(self.fact(value)?, self.program))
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
        self.view().history(|fact| self.rules.analysis.describe(fact, self.program))
    }

    fn check(&self) -> Result<(), Violation> {
        self.view().check()
    }

    fn explainer(&self) -> Option<Box<dyn Explainer + '_>> {
        Some(Box::new(BackwardCauses::new(self.view())))
    }
}
