//! Two senses in which a value is live.
//!
//! [`LiveValues`] says whether a value matters at all. [`BlockLiveness`] says where a value may
//! still be read, as a register allocator asks.

mod blocks;
mod values;

pub use blocks::{BlockLiveness, LiveSet};
pub use values::LiveValues;
