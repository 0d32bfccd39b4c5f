//! The sparse forward solver.

mod analysis;

pub use analysis::{Constraint, Site, SparseForward};
