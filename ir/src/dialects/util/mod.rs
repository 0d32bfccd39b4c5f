//! IREE's `util` dialect: its functions, globals and assumptions.

use regionflow_framework::{Control, Edge, Formula, Int, IntOp, Meaning, Target};

use super::described;
use crate::define::{Dialect, Extensions, OpDef};
use crate::{Attr, Module, Op};

pub(super) fn dialect() -> Dialect {
    let leave = OpDef::loose("util.return").control(|m, op| {
        let conversion = m.parent_op(op).filter(|&up| m.op_name(up) == "util.hoistable_conversion");
        let target = conversion.map_or(Target::Return, Target::After);
        Control::edges([Edge::to(target).forwarding(0..m.operands(op).len())])
    });
    let assume = OpDef::loose("util.assume.int")
        .meaning(|m, op, result| assumed(m, op, result).map_or(Meaning::Unknown, Meaning::from));
    let load = OpDef::loose("util.global.load")
        .meaning(|m, op, result| loaded(m, op, result).unwrap_or(Meaning::Unknown));
    let extensions = Extensions::default().ops([leave, assume, load]);
    described::built_in(&[("util/util.toml", include_str!("util.toml"))], extensions)
}

/// The initial value of a global that is immutable, and not marked to stay out of line.
/// IREE lets an initializer store to an immutable global only if that has no initial value.
fn loaded(module: &Module, op: Op, result: usize) -> Option<Meaning> {
    let global = module.resolve_symbol(op, module.attr(op, "global")?)?;
    let (value, ty) =
        (module.attr(global, "initial_value")?, module.value_type(module.results(op)[result]));
    let is_fixed =
        ["is_mutable", "inlining_policy"].iter().all(|name| module.attr(global, name).is_none());
    let is_number = module.solver_type(ty).width().is_some() && module.attr_type(value) == Some(ty);
    (is_fixed && is_number).then(|| module.attr_meaning(value, ty))
}

/// The number after `name =` in `#util.int.assumption<umin = 16, udiv = 16>`.
fn field(module: &Module, assumption: Attr, name: &str) -> Option<u64> {
    let mut fields = module.as_opaque(assumption)?.body()?.split(',');
    fields.find_map(|each| {
        each.trim().strip_prefix(name)?.trim().strip_prefix('=')?.trim().parse().ok()
    })
}

/// The operand, forced into what is assumed of it. That changes no value that keeps the promise.
///
/// Each operand has rows of assumptions, of which one holds.
fn assumed(module: &Module, op: Op, position: usize) -> Option<Formula> {
    let ty = module.value_type(module.results(op)[position]);
    module.operands(op).get(position).filter(|&&each| module.value_type(each) == ty)?;
    let width = module.solver_type(ty).width().filter(|width| (1..=64).contains(width))?;
    let rows =
        module.as_array(*module.as_array(module.attr(op, "assumptions")?)?.get(position)?)?;
    let column =
        |name, absent| rows.iter().map(move |&row| field(module, row, name).unwrap_or(absent));

    let limit = u64::MAX >> (64 - width);
    let divisor =
        column("udiv", 1).reduce(gcd).filter(|each| (1..=limit).contains(each)).unwrap_or(1);
    let least = column("umin", 0).min()?.checked_next_multiple_of(divisor)?;
    let greatest = column("umax", limit).max()?.min(limit);
    if least > greatest {
        return None;
    }
    let with = |formula, (op, number)| {
        Formula::apply(op, width, [formula, Formula::Constant(Int::from_u64(width, number))])
    };
    let clamp = [(IntOp::MaxU, least), (IntOp::MinU, greatest)];
    let round = [(IntOp::DivU, divisor), (IntOp::Mul, divisor)].into_iter().filter(|_| divisor > 1);
    Some(clamp.into_iter().chain(round).fold(Formula::Operand(position), with))
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
