//! Lattices, the [`Program`] trait and the dataflow solvers of regionflow.

mod forward;
pub mod graph;
mod handle;
mod int;
pub mod lattice;
mod program;

pub use forward::*;
pub use handle::{Handle, Lists, Table};
pub use int::{Flags, Int, IntOp, Predicate, Relation};
pub use lattice::Lattice;
pub use program::*;
