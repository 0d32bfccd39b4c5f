//! Dataflow analysis for compiler IRs with regions.
