//! The dialects that come with the crate.

mod affine;
mod arith;
mod builtin;
mod cf;
mod described;
mod func;
mod index;
pub(crate) mod llvm;
mod math;
mod memref;
mod mixed;
mod scf;
mod shared;
mod test;
mod ub;
mod vector;

use std::sync::LazyLock;

use crate::define::{Dialect, Dialects};

/// A set that holds only the dialect `name`, if that is one of those built on first use.
pub(crate) fn on_demand(name: &str) -> Option<&'static Dialects> {
    static LLVM: LazyLock<Dialects> = LazyLock::new(|| Dialects::only([llvm::dialect()]));
    if name == "llvm" { Some(&LLVM) } else { described::load(name) }
}

pub(crate) fn all() -> Vec<Dialect> {
    vec![
        affine::dialect(),
        arith::dialect(),
        builtin::dialect(),
        cf::dialect(),
        func::dialect(),
        index::dialect(),
        math::dialect(),
        memref::dialect(),
        scf::dialect(),
        test::dialect(),
        ub::dialect(),
        vector::dialect(),
    ]
}
