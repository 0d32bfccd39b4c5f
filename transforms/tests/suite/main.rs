//! The tests of the passes.

mod memory;
