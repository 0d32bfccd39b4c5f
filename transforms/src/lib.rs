//! Rewrites of regionflow's IR that use dataflow facts.
//!
//! A [`Pipeline`] runs the [`Passes`] that it names. [`rewrite`] has the drivers for your own
//! folds and patterns.

mod canonicalize;
mod constants;
mod dce;
mod facts;
mod flow;
mod memory;
mod pipeline;
mod replacements;
pub mod rewrite;
mod scf_to_cf;
mod shapes;
mod structure;

pub use memory::hoist_with;
pub use pipeline::{
    Pass, PassContext, PassError, PassOptions, Passes, Pipeline, PipelineError, Settings, Threads,
};
