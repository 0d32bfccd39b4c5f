//! Tests of the interpreter, the generator and the checks.

mod checks;
mod fixpoint;
mod generator;
mod interpreter;
