//! Lattices, the [`Program`] trait and the dataflow solvers of regionflow.

pub mod control;
mod drivers;
mod engine;
mod explain;
mod findings;
pub mod flow;
pub mod graph;
pub mod handle;
mod int;
pub mod lattice;
pub mod lower;
mod program;
mod solver;
mod workers;

pub use control::{Comparison, Reachability, Term};
pub use drivers::backward::{BackwardSolution, SparseBackward};
pub use drivers::dense::{Crossing, Cursor, DenseBackward, DenseForward, DenseSolution, Remark};
pub use drivers::forward::{
    Conclusion, Constraint, FactTable, InstanceFacts, Lemma, Product, ProofStep, Site, Solution,
    SparseForward, solve,
};
pub use drivers::{Invocation, Visit};
pub use engine::{Change, Contexts, Diagnostic, LoopReport, Statistics, Step, Violation};
pub use explain::{
    Cause, CauseId, CauseIds, Explainer, Explanation, ExplanationLine, Loss, LossKind,
};
pub use findings::{Content, Field, Findings};
pub(crate) use handle::{Handle, Lists, Table};
pub use int::{Flags, Int, IntOp, Predicate, Relation};
pub use lattice::Lattice;
pub use lower::Refiners;
pub use program::*;
pub use solver::{Calls, Options, Solver};
pub use workers::Workers;
