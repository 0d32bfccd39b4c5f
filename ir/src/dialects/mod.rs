//! The dialects that come with the crate.

mod arith;
mod builtin;
mod cf;
mod func;
mod index;
mod scf;
mod shared;
mod test;
mod vector;

use crate::define::Dialect;

pub(crate) fn all() -> Vec<Dialect> {
    vec![
        arith::dialect(),
        builtin::dialect(),
        cf::dialect(),
        func::dialect(),
        index::dialect(),
        scf::dialect(),
        test::dialect(),
        vector::dialect(),
    ]
}
