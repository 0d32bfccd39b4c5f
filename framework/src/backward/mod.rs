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

use crate::equations::{Cell, Facts, Scope};
use crate::visit::short_type_name;
use crate::{
    Calls, Diagnostic, Lattice, Program, Reachability, Solver, Table, Value, ValueType, Visit,
};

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
        let (cells, solved) = rules::solve(&analysis, &scope, self.options().budget);
        BackwardSolution {
            program: scope.program,
            reachability: scope.reachability,
            analysis,
            cells,
            facts: solved.facts,
            diagnostics: solved.diagnostics,
        }
    }
}

/// The result of a [`SparseBackward`] analysis. It borrows the program, which so cannot change.
pub struct BackwardSolution<'p, A: SparseBackward> {
    program: &'p dyn Program,
    reachability: Reachability,
    analysis: A,
    cells: Table<Value, Option<Cell>>,
    facts: Facts<A::Fact>,
    diagnostics: Vec<Diagnostic>,
}

impl<'p, A: SparseBackward> BackwardSolution<'p, A> {
    /// The fact of `value`, or `None` if it is defined in unreachable code.
    pub fn fact(&self, value: Value) -> Option<&A::Fact> {
        self.facts[(*self.cells.get(value)?)?].as_ref()
    }

    /// The text of the fact of `value`, or `None` if it is defined in unreachable code.
    pub fn describe(&self, value: Value) -> Option<String> {
        Some(self.analysis.describe(self.fact(value)?, self.program))
    }

    /// The program.
    pub fn program(&self) -> &'p dyn Program {
        self.program
    }

    /// The analysis.
    pub fn analysis(&self) -> &A {
        &self.analysis
    }

    /// The code and edges that the analysis ran over.
    pub fn reachability(&self) -> &Reachability {
        &self.reachability
    }

    /// One entry for each function in which the solver ran out of steps.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}
