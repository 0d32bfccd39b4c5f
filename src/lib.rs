//! Dataflow analysis for compiler IRs with regions.

#[cfg(feature = "cli")]
mod cli;

#[cfg(feature = "cli")]
pub use cli::Cli;
#[doc(inline)]
pub use regionflow_analyses as analyses;
pub use regionflow_framework::*;
#[doc(inline)]
pub use regionflow_ir as ir;
#[doc(inline)]
pub use regionflow_testkit as testkit;
#[doc(inline)]
pub use regionflow_transforms as transforms;

/// The names that most analyses need, for `use regionflow::prelude::*`.
pub mod prelude {
    #[doc(no_inline)]
    pub use crate::{
        Block, Constant, Constraint, DenseBackward, DenseForward, Findings, Int, IntOp, Lattice,
        Meaning, Op, Predicate, Program, Region, Site, Solver, SparseBackward, SparseForward,
        Value, ValueType, Visit, ir::Module, lattice::Flat, solve,
    };
}
