//! Lattices, the [`Program`] trait and the dataflow solvers of regionflow.

pub mod control;
mod diagnostic;
mod forward;
pub mod graph;
mod handle;
mod int;
pub mod lattice;
mod product;
mod program;
mod solver;
mod workers;

pub use control::Reachability;
pub use diagnostic::Diagnostic;
pub use forward::*;
pub use handle::{Handle, Lists, Table};
pub use int::{Flags, Int, IntOp, Predicate, Relation};
pub use lattice::Lattice;
pub use program::*;
pub use solver::{Calls, Options, Solver};
