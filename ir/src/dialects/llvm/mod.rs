//! The llvm dialect. `docs/llvm-and-gpu.md` gives its rules, and the TOML files its syntax.
//!
//! The checks here cover only what a description reads, so that other versions of MLIR, whose
//! properties differ, are still accepted.

mod addresses;
mod branches;
mod checked;
mod data_layout;
mod functions;
mod integers;
mod intrinsics;
mod layout;
mod memory;
mod syntax;
mod tables;
mod types;
mod values;

pub use addresses::Addresses;
pub use checked::CheckedMember;
pub(super) use functions::constant_range;
pub(crate) use functions::stated_range;
use layout::TargetCache;
pub(crate) use layout::is_little_endian;
pub(super) use values::create_constant;

use super::shared::require;
use crate::define::{Check, Dialect, OpDef, Traits};
use crate::{Module, Op};

pub(super) fn dialect() -> Dialect {
    let extensions = syntax::extensions()
        .ops(values::ops())
        .ops(integers::ops())
        .ops(intrinsics::ops())
        .ops(branches::ops())
        .ops(functions::ops())
        .ops(memory::ops());
    let files = [
        ("llvm/ops.toml", include_str!("ops.toml")),
        ("llvm/intrinsics.toml", include_str!("intrinsics.toml")),
    ];
    super::described::built_in(&files, extensions).constants(create_constant).traits(Traits::HINTS)
}

/// The op `llvm.{name}`, with any parts.
fn loose(name: &str) -> OpDef {
    OpDef::loose(format!("llvm.{name}"))
}

/// The op `llvm.{name}`, with this many operands and results.
fn fixed(name: &str, operands: usize, results: usize) -> OpDef {
    loose(name).check(move |module, op| {
        count("operand", module.operands(op).len(), operands)?;
        count("result", module.results(op).len(), results)
    })
}

/// The op `llvm.{name}`, with this many operands and one result, all of one type.
fn uniform(name: &str, operands: usize) -> OpDef {
    fixed(name, operands, 1).check(|module, op| {
        let result = module.value_type(module.results(op)[0]);
        let fits = |&operand| module.types_match(module.value_type(operand), result);
        require(module.operands(op).iter().all(fits), "needs operands of its result's type")
    })
}

fn count(part: &str, found: usize, wanted: usize) -> Check {
    if found == wanted {
        Ok(())
    } else {
        Err(format!("needs {}, but has {found}", crate::counted(wanted, part)))
    }
}

/// The words of a dialect attribute's body, such as `nsw` and `nuw` in `#llvm.overflow<nsw, nuw>`.
fn words<'a>(module: &'a Module, op: Op, name: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let body = module.attr(op, name).and_then(|attr| module.as_opaque(attr)?.body());
    body.into_iter().flat_map(|body| body.split(',')).map(str::trim)
}

/// Whether a unit attribute is there, or an integer attribute is not zero.
fn is_set(module: &Module, op: Op, name: &str) -> bool {
    module
        .attr(op, name)
        .is_some_and(|attr| module.as_int(attr).is_none_or(|number| !number.is_zero()))
}
