//! Tests of the `regionflow` crate as its users see it.

#[cfg(feature = "cli")]
mod cli;
mod drivers;
mod examples;
