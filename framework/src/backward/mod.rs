//! The sparse backward solver: facts flow from each use of a value to its definition.
//!
//! ```text
//! %c = arith.addi %a, %b       the facts of %a and %b come from that of %c, through `transfer`
//! scf.condition(%go) %c        %go steers; %c gets the facts of the inputs that it is forwarded to
//! ```
//!
//! An input's fact goes to the operand of the op that the edge *departs* from: to the terminator's
//! when control leaves a region, and to the parent's only when control enters.

mod rules;
mod steering;

use crate::equations::{Cell, Scope, Solved};
use crate::visit::short_type_name;
use crate::{
    Calls, Diagnostic, Findings, Lattice, Program, Reachability, Solver, Statistics, Table, Value,
    ValueType, Violation, Visit,
};
use rules::Problem;

/// An analysis that gives each value one fact: the join of what all of its uses ask of it.
///
/// The solver carries facts back through branches, regions and calls, and ignores uses in dead code.
pub trait SparseBackward {
    /// What is asked of one value.
    type Fact: Lattice;

    /// The fact of a value that nothing uses. Every other fact must cover it.
    fn unused(&self, ty: ValueType) -> Self::Fact;

    /// The fact of a value that may be used in any way, as one returned to an unknown caller is.
    fn unknown(&self, ty: ValueType) -> Self::Fact;

    /// What an op asks of its operand at position `operand`, given the facts of its results.
    ///
    /// The op is any that has no regions and no edges, so it may be unknown, or a call that the
    /// solver cannot follow.
    fn transfer(&self, visit: Visit<'_>, operand: usize, results: &[&Self::Fact]) -> Self::Fact;

    /// What an op with regions or edges asks of an operand that it does more with than forward: a
    /// condition, a loop's bound, or any operand of an op that is not fully described.
    fn steer(&self, visit: Visit<'_>, operand: usize) -> Self::Fact {
        self.unknown(ValueType::of(visit.program, visit.operands()[operand]))
    }

    /// The text of `fact` in reports and traces.
    fn describe(&self, fact: &Self::Fact, _program: &dyn Program) -> String {
        format!("{fact:?}")
    }

    /// The analysis's name in traces and diagnostics.
    fn name(&self) -> &str {
        short_type_name::<Self>()
    }
}

impl<'p> Solver<'p> {
    /// Runs a sparse backward analysis over all code that a path leads to.
    pub fn solve_backward<A: SparseBackward>(&self, analysis: A) -> BackwardSolution<'p, A> {
        self.solve_backward_over(analysis, &Reachability::everything(self.graph().clone()))
    }

    /// Runs a sparse backward analysis over the code and edges that another analysis left feasible.
    pub fn solve_backward_over<A: SparseBackward>(
        &self,
        analysis: A,
        reachability: &Reachability,
    ) -> BackwardSolution<'p, A> {
        let scope = Scope::new(self.program(), reachability.clone(), Calls::Follow);
        let (problem, system) = Problem::new(&analysis, &scope);
        let mut solved = system.solve(&problem, &scope, self.options().budget);
        problem.fill_unused(&mut solved.facts);
        let cells = problem.cells;
        BackwardSolution { scope, analysis, cells, solved }
    }
}

/// The result of a [`SparseBackward`] analysis. It borrows the program, which so cannot change.
pub struct BackwardSolution<'p, A: SparseBackward> {
    scope: Scope<'p>,
    analysis: A,
    cells: Table<Value, Option<Cell>>,
    solved: Solved<A::Fact>,
}

impl<'p, A: SparseBackward> BackwardSolution<'p, A> {
    /// The fact of `value`, or `None` if it is defined in unreachable code.
    pub fn fact(&self, value: Value) -> Option<&A::Fact> {
        self.solved.facts[(*self.cells.get(value)?)?].as_ref()
    }

    /// The text of the fact of `value`, or `unreached`.
    pub fn describe(&self, value: Value) -> String {
        self.about_value(value).unwrap_or_else(|| "unreached".to_owned())
    }

    /// Checks that each fact covers what every use of its value asks for.
    pub fn check(&self) -> Result<(), Violation> {
        let (problem, system) = Problem::new(&self.analysis, &self.scope);
        system.check(&problem, &self.scope, &self.solved.facts)
    }

    /// The program.
    pub fn program(&self) -> &'p dyn Program {
        self.scope.program
    }

    /// The analysis.
    pub fn analysis(&self) -> &A {
        &self.analysis
    }

    /// The code and edges that the analysis ran over.
    pub fn reachability(&self) -> &Reachability {
        &self.scope.reachability
    }

    /// One entry for each function in which the solver ran out of steps.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.solved.diagnostics
    }
}

impl<A: SparseBackward> Findings for BackwardSolution<'_, A> {
    fn reachability(&self) -> &Reachability {
        &self.scope.reachability
    }

    fn about_value(&self, value: Value) -> Option<String> {
        Some(self.analysis.describe(self.fact(value)?, self.program()))
    }

    fn diagnostics(&self) -> &[Diagnostic] {
        &self.solved.diagnostics
    }

    fn statistics(&self) -> Option<Statistics> {
        Some(self.solved.statistics.clone())
    }
}
