//! The passes that rewrite by a solver's facts.
//!
//! A solution borrows the module, so each pass first collects its edits and then applies them.

mod narrow;
mod optimize;
mod propagate;
mod substitutions;
mod unsigned;

pub(crate) use narrow::{Widths, narrow};
pub(crate) use optimize::optimize_ranges;
pub(crate) use propagate::{known_constants, sccp};
pub(crate) use unsigned::make_unsigned;
