//! Tests of the `regionflow` crate as its users see it.

mod drivers;
mod examples;
