//! The dialects that come with the crate.

mod affine;
mod arith;
mod bufferization;
mod builtin;
mod cf;
mod combiner;
mod described;
pub(crate) mod directives;
mod func;
mod gpu;
mod hlo;
mod index;
mod linalg;
pub(crate) mod llvm;
mod math;
mod memref;
mod mixed;
mod nvvm;
mod operand_lists;
mod scf;
mod shaped;
mod shared;
mod signature;
mod tensor;
mod test;
mod triton;
mod ub;
mod util;
mod vector;

use std::sync::OnceLock;

use crate::define::{Dialect, Dialects};
use described::toml_only;
pub(crate) use shared::entry_arguments;

/// A dialect's name, and how to make it.
type OnDemand = (&'static str, fn() -> Dialect);

/// The dialects that are made when one of their ops is first seen.
const ON_DEMAND: &[OnDemand] = &[
    ("bufferization", bufferization::dialect),
    ("chlo", hlo::chlo),
    ("cir", toml_only!("cir.toml")),
    ("comb", toml_only!("comb.toml")),
    ("fir", toml_only!("fir.toml")),
    ("gpu", gpu::dialect),
    ("hw", toml_only!("hw.toml")),
    ("linalg", linalg::dialect),
    ("llvm", llvm::dialect),
    ("nvvm", nvvm::dialect),
    ("seq", toml_only!("seq.toml")),
    ("stablehlo", hlo::stablehlo),
    ("tensor", tensor::dialect),
    ("tt", triton::tt),
    ("ttg", triton::ttg),
    ("util", util::dialect),
    ("vector", vector::dialect),
];

/// A set that holds only the dialect `name`, if that is one of those built on first use.
pub(crate) fn on_demand(name: &str) -> Option<&'static Dialects> {
    static MADE: [OnceLock<Dialects>; ON_DEMAND.len()] = [const { OnceLock::new() }; _];
    let index = ON_DEMAND.iter().position(|(each, _)| *each == name)?;
    Some(MADE[index].get_or_init(|| Dialects::only([ON_DEMAND[index].1()])))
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
        vector::print_only(),
    ]
}

#[cfg(test)]
mod tests {
    use crate::define::Dialects;
    use crate::define::format::{Element, first_element};

    #[test]
    fn every_description_and_format_compiles() {
        let builtin = Dialects::builtin();
        let on_demand = super::ON_DEMAND.iter().map(|(name, _)| super::on_demand(name).unwrap());
        for def in on_demand.chain([&builtin]).flat_map(Dialects::own_ops) {
            if let Some(Element::Broken(problem)) = def.format.as_deref().and_then(first_element) {
                panic!("'{}' op {problem}", def.name());
            }
        }
    }
}
