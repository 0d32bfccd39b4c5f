//! The built-in analyses of regionflow, for any IR that implements Program.

pub mod alias;
mod buffers;
pub mod checks;
mod constants;
pub mod contents;
pub mod linear;
mod liveness;
pub mod memory_ssa;
mod paged;
mod ranges;
pub mod refiners;
mod solver;
mod values;

pub use buffers::{LastWrite, ReadLater, Reads, Writer, Writers, Writes};
pub use constants::{Constants, Constness};
pub use liveness::{BlockLiveness, LiveSet, LiveValues};
pub use ranges::{Alone, Congruence, Domain, IntRange, KnownBits, Projection, Ranges};
pub use solver::{Solver, solve};
pub use values::Values;
