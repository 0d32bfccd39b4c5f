//! The dense solvers: one state for each program point, flowing forward or backward.
//!
//! Only the states at the two ends of each segment are stored. A [`Cursor`] replays the ops between:
//!
//! ```text
//! ^bb0:              ◀── stored
//!   store %x, %a
//!                    ◀── replayed
//!   scf.if %c { ... }
//!                    ◀── stored
//! ```
//!
//! The ops of a graph region may run in any order and any number of times, so all points in it
//! share one state, which covers all of that.

mod analysis;
mod cursor;
mod direction;
mod findings;
mod problem;
mod rules;

pub use analysis::{Crossing, DenseBackward, DenseForward, Invocation};
pub use cursor::Cursor;

use std::cell::RefCell;

use crate::control::{SegmentId, UnitId};
use crate::equations::{Scope, Solved};
use crate::{Block, Diagnostic, Lattice, Program, Reachability, Solver, Violation};
use cursor::Replay;
use direction::{Backward, Directed, Forward};
use problem::{End, Problem};

impl<'p> Solver<'p> {
    /// Runs a dense forward analysis over all code that a path leads to.
    pub fn solve_dense_forward<A: DenseForward + 'p>(
        &self,
        analysis: A,
    ) -> DenseSolution<'p, A::State> {
        self.solve_dense_forward_over(analysis, &Reachability::everything(self.graph().clone()))
    }

    /// Runs a dense forward analysis over the code and edges that another analysis left feasible.
    pub fn solve_dense_forward_over<A: DenseForward + 'p>(
        &self,
        analysis: A,
        reachability: &Reachability,
    ) -> DenseSolution<'p, A::State> {
        self.solve_dense(Box::new(Forward(analysis)), reachability)
    }

    /// Runs a dense backward analysis over all code that a path leads to.
    pub fn solve_dense_backward<A: DenseBackward + 'p>(
        &self,
        analysis: A,
    ) -> DenseSolution<'p, A::State> {
        self.solve_dense_backward_over(analysis, &Reachability::everything(self.graph().clone()))
    }

    /// Runs a dense backward analysis over the code and edges that another analysis left feasible.
    pub fn solve_dense_backward_over<A: DenseBackward + 'p>(
        &self,
        analysis: A,
        reachability: &Reachability,
    ) -> DenseSolution<'p, A::State> {
        self.solve_dense(Box::new(Backward(analysis)), reachability)
    }

    fn solve_dense<S: Lattice>(
        &self,
        analysis: Box<dyn Directed<S> + 'p>,
        reachability: &Reachability,
    ) -> DenseSolution<'p, S> {
        let scope = Scope::new(self.program(), reachability.clone(), analysis.calls());
        let problem = Problem::new(analysis, scope);
        let solved = problem.system().solve(&problem, &problem.scope, self.options().budget);
        DenseSolution { problem, solved, reported: RefCell::new(Replay::new()) }
    }
}

/// The result of a [`DenseForward`] or [`DenseBackward`] analysis whose states are `S`.
///
/// "Before" and "after" always follow the program, whichever way the states flowed. A point that is
/// unreachable has no state.
pub struct DenseSolution<'p, S> {
    problem: Problem<'p, S>,
    solved: Solved<S>,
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
        let (unit, segment) = self.problem.scope.graph().block_start(block)?;
        self.state(unit, segment, End::Top)
    }

    /// The text of `state`.
    pub fn describe(&self, state: &S) -> String {
        self.problem.analysis.describe(state, self.program())
    }

    /// Checks that each state covers what its ops, its edges and its calls can bring.
    pub fn check(&self) -> Result<(), Violation> {
        self.problem.system().check(&self.problem, &self.problem.scope, &self.solved.facts)
    }

    /// The program.
    pub fn program(&self) -> &'p dyn Program {
        self.problem.scope.program
    }

    /// The code and edges that the analysis ran over.
    pub fn reachability(&self) -> &Reachability {
        &self.problem.scope.reachability
    }

    /// One entry for each function in which the solver ran out of steps.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.solved.diagnostics
    }

    fn state(&self, unit: UnitId, segment: SegmentId, end: End) -> Option<&S> {
        let state = self.problem.read(&self.solved.facts, self.problem.cell(unit, segment, end));
        state.filter(|_| self.reachability().reaches_segment(unit, segment))
    }
}
