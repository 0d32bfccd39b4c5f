//! The dialects that come with the crate.

mod affine;
mod arith;
mod builtin;
mod cf;
mod func;
mod index;
mod math;
mod memref;
mod mixed;
mod scf;
mod shared;
mod test;
mod ub;
mod vector;

use crate::define::Dialect;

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
