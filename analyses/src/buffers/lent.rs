//! The allocations whose address goes to known functions, and no further.
//!
//! The alias analysis counts any call as an escape. The dense analyses follow calls, so for them a
//! buffer that is only lent is as good as private.

use regionflow_framework::control::{ControlGraph, Start, Unit};
use regionflow_framework::{Program, RegionKind, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::alias::{Aliases, Buffer, leaks};

/// The allocations and function arguments whose address is only used to access them, in their own
/// function and in all that it is passed on to.
pub(super) fn contained(
    program: &dyn Program,
    graph: &ControlGraph,
    aliases: &Aliases,
) -> FxHashSet<Value> {
    let (mut homes, mut leaked) = (FxHashMap::default(), Vec::new());
    // For each argument of a function, the buffers that calls pass for it.
    let mut lenders = FxHashMap::<Value, Vec<Value>>::default();
    for (id, unit) in graph.units().iter().filter(|(_, unit)| runs_in_order(program, unit)) {
        let ops = unit.segments().keys().flat_map(|segment| unit.ops(segment));
        let results = ops.flat_map(|&op| program.results(op).to_vec());
        let made = results.filter(|&value| aliases.buffer(value) == Buffer::Allocation(value));
        let made = made.filter(|&value| !program.may_be_shared(value));
        homes.extend(made.chain(unit.parameters(Unit::ENTRY).iter().copied()).map(|v| (v, id)));
    }
    for (id, unit) in graph.units().iter() {
        for segment in unit.segments().keys() {
            let call = unit.call_ending(segment).map(|index| &unit.calls()[index]);
            for &op in unit.ops(segment) {
                let effects = program.effects(op);
                for (position, &operand) in program.operands(op).iter().enumerate() {
                    let (Buffer::Allocation(buffer) | Buffer::Argument(buffer)) =
                        aliases.buffer(operand)
                    else {
                        continue;
                    };
                    let borrower = call
                        .filter(|call| call.op == op && call.arguments.contains(&position))
                        .and_then(|call| {
                            let parameters = graph[call.callee.unit()?].parameters(Unit::ENTRY);
                            parameters.get(position - call.arguments.start)
                        });
                    match borrower {
                        _ if homes.get(&buffer) != Some(&id) => leaked.push(buffer),
                        Some(borrower) if homes.contains_key(borrower) => {
                            lenders.entry(*borrower).or_default().push(buffer);
                        }
                        _ if borrower.is_some() || leaks(&effects, position) => leaked.push(buffer),
                        _ => {}
                    }
                }
            }
        }
    }
    while let Some(buffer) = leaked.pop() {
        homes.remove(&buffer);
        leaked.extend(lenders.remove(&buffer).unwrap_or_default());
    }
    homes.into_keys().collect()
}

/// Whether the function has no code that may run at another time than its edges say.
fn runs_in_order(program: &dyn Program, unit: &Unit) -> bool {
    unit.segments().iter().all(|(id, segment)| {
        let is_orderly = |&op| {
            let effects = program.effects(op);
            !effects.concurrent && !effects.returns_twice
        };
        segment.kind == RegionKind::Ssa
            && !matches!(segment.start, Start::Within(_))
            && unit.ops(id).iter().all(is_orderly)
    })
}
