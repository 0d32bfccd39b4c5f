//! The meanings, edges and effects that the TOML files have no words for.

use regionflow_framework::{Bounds, Call, Control, Edge, Effects, Int, Meaning};

use crate::define::OpDef;
use crate::dialects::combiner::{combining, entering, into_body, past};
use crate::{Module, Op, Value};

pub(super) fn stablehlo() -> Vec<OpDef> {
    let sort = OpDef::loose("stablehlo.sort")
        .control(|m, op| entering(sorting(m, op)))
        .exits(|m, op, _| Control::edges(sorting(m, op)));
    let custom_call = OpDef::loose("stablehlo.custom_call").effects(|m, op| {
        // To StableHLO, a call that leaves the attribute out may have effects too.
        let has_effects = m.attr(op, "has_side_effect").and_then(|attr| m.as_int(attr));
        let is_pure = has_effects.is_some_and(Int::is_zero);
        if is_pure {
            Effects { may_be_undefined: true, ..Effects::pure() }
        } else {
            Effects::unknown()
        }
    });
    vec![
        combining("stablehlo.reduce", outer_halves),
        combining("stablehlo.reduce_window", outer_halves),
        combining("stablehlo.scatter", outer_halves),
        sort,
        OpDef::loose("stablehlo.gather").meaning(gather),
        custom_call,
        composite(),
    ]
}

pub(super) fn chlo() -> [OpDef; 2] {
    let constant_like = OpDef::loose("chlo.constant_like").meaning(|m, op, result| {
        let ty = m.value_type(m.results(op)[result]);
        let value =
            m.attr(op, "value").filter(|&each| m.attr_type(each) == Some(m.scalar_type(ty)));
        value
            .and_then(|value| m.as_int(value))
            .map_or(Meaning::Unknown, |value| value.clone().into())
    });
    [constant_like, OpDef::loose("chlo.top_k").meaning(top_k)]
}

/// The inputs, and the initial values or the updates. A scatter has its indices between them.
fn outer_halves(module: &Module, op: Op) -> Vec<&[Value]> {
    let operands = module.operands(op);
    let count = operands.len() / 2;
    vec![&operands[..count], &operands[operands.len() - count..]]
}

/// The comparator gets two elements of each operand in turn, and each result reorders its operand.
fn sorting(module: &Module, op: Op) -> Vec<Edge> {
    let operands = module.operands(op);
    let twice: Vec<_> = operands.iter().flat_map(|&each| [each; 2]).collect();
    let mut edges = into_body(module, op, &twice);
    edges.push(past(module, op, operands));
    edges
}

/// Whether the result at a position has the elements' type of the first operand.
fn keeps_elements(module: &Module, op: Op, result: usize) -> bool {
    let element = |&value: &Value| module.scalar_type(module.value_type(value));
    module.operands(op).first().map(element) == module.results(op).get(result).map(element)
}

/// Indices are clamped, but a slice of size zero gives elements that the operand does not have.
fn gather(module: &Module, op: Op, result: usize) -> Meaning {
    let sizes = module.attr(op, "slice_sizes").and_then(|attr| module.as_int_array(attr));
    match sizes.is_some_and(|sizes| !sizes.contains(&0)) && keeps_elements(module, op, result) {
        true => Meaning::Rearranged(vec![0]),
        false => Meaning::Unknown,
    }
}

/// The greatest elements, and their places along the last dimension.
fn top_k(module: &Module, op: Op, result: usize) -> Meaning {
    if result == 0 && keeps_elements(module, op, result) {
        return Meaning::Rearranged(vec![0]);
    }
    let places = || {
        let length = *module.shape(module.value_type(*module.operands(op).first()?))?.last()?;
        let last = i32::try_from(length).ok().filter(|&length| length > 0)? - 1;
        let width = module.solver_type(module.value_type(module.results(op)[result])).width();
        let bounds = Bounds::signed(Int::zero(32), Int::from_i64(32, last.into()));
        (result == 1 && width == Some(32)).then_some(bounds.into())
    };
    places().unwrap_or(Meaning::Unknown)
}

/// A composite computes what its decomposition does. One with regions of its own stays opaque.
fn composite() -> OpDef {
    fn decomposition(module: &Module, op: Op) -> Option<Op> {
        let function = module.resolve_symbol(op, module.attr(op, "decomposition")?)?;
        let has_body = module.entry_block(*module.regions(function).first()?).is_some();
        (has_body && module.runs_as_written(function) && module.regions(op).is_empty())
            .then_some(function)
    }
    // The attribute is no `callee_attr`: a backend may call its own version, so the function's
    // callers stay unknown, and passes keep its signature.
    OpDef::loose("stablehlo.composite")
        .control(|m, op| match decomposition(m, op) {
            None => m.default_control(op),
            callee => Control::Call(Call { callee, arguments: 0..m.operands(op).len() }),
        })
        .effects(|m, op| decomposition(m, op).map_or_else(Effects::unknown, |_| Effects::pure()))
}
