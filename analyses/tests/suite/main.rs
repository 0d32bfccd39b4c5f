//! Tests of the built-in analyses through their public API.

mod constants;
mod operations;
mod ranges;
