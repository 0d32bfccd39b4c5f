//! Rewrites of regionflow's IR that use dataflow facts.
