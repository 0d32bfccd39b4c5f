//! The built-in analyses of regionflow, for any IR that implements Program.

mod constants;
mod forwarding;
mod ranges;

pub use constants::{Constants, Constness};
pub use ranges::{Alone, Congruence, Domain, IntRange, KnownBits, Projection, Ranges};
