//! The globals whose every store is known, so that they hold only those values and their first.

use std::sync::Arc;

use regionflow_framework::flow::Global;
use regionflow_framework::{Meaning, Op, Program, Value, ValueType, Variable};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::alias::{Aliases, Buffer, MemoryLocation, Transfer};

/// What some functions do to the private and the constant globals.
#[derive(Default)]
pub(super) struct Accesses {
    /// Each load of one element, with its global and what that holds at first.
    loads: Vec<(Op, Op, Meaning)>,
    /// Each global, with a store of one element and the position of the stored operand.
    stores: Vec<(Op, (Op, usize))>,
    /// The globals that are written in some other way.
    untracked: Vec<Op>,
}

impl Accesses {
    pub fn new(program: &dyn Program, aliases: &Aliases) -> Self {
        let variable = |location: &MemoryLocation| {
            let Buffer::Global(op) = location.buffer()? else { return None };
            aliases.variable(op).filter(|it| it.is_private || it.is_constant)
        };
        let is_element = |variable: &Variable, location, value: Value| {
            variable.initial.as_ref().is_some_and(|it| program.type_key(value) == Some(it.0))
                && aliases.is_aligned(location)
        };
        let mut all = Self::default();
        for &op in aliases.units().flat_map(|unit| aliases.graph()[unit].all_ops()) {
            let footprint = aliases.footprint(op);
            if let (Some(Transfer::Load), [location]) = (footprint.transfer(), footprint.reads())
                && let Some(read @ Variable { initial: Some((_, initial)), .. }) =
                    variable(location)
                && is_element(read, location, program.results(op)[0])
            {
                all.loads.push((op, read.op, initial.clone()));
            }
            for location in footprint.writes() {
                let Some(variable) = variable(location).filter(|it| !it.is_constant) else {
                    continue;
                };
                match footprint.transfer() {
                    Some(Transfer::Store(at))
                        if is_element(variable, location, program.operands(op)[at as usize]) =>
                    {
                        all.stores.push((variable.op, (op, at as usize)));
                    }
                    // The address of a private global is never passed, so a callee's own stores count.
                    _ if program.control(op).call().is_some()
                        && program
                            .operands(op)
                            .iter()
                            .all(|&it| aliases.buffer(it) != Buffer::Global(variable.op)) => {}
                    _ => all.untracked.push(variable.op),
                }
            }
        }
        all
    }
}

/// For each load of one element of such a global, the global. `parts` cover the whole program.
pub(super) fn by_load(program: &dyn Program, parts: Vec<Accesses>) -> FxHashMap<Op, Arc<Global>> {
    let untracked = FxHashSet::from_iter(parts.iter().flat_map(|part| &part.untracked).copied());
    let (mut stores, mut globals) = (FxHashMap::<Op, Vec<_>>::default(), FxHashMap::default());
    for &(global, store) in parts.iter().flat_map(|part| &part.stores) {
        stores.entry(global).or_default().push(store);
    }
    let loads = parts.into_iter().flat_map(|part| part.loads);
    let tracked = loads.filter(|load| !untracked.contains(&load.1)).map(|(load, op, initial)| {
        let global = globals.entry(op).or_insert_with(|| {
            let ty = ValueType::of(program, program.results(load)[0]);
            Arc::new(Global { op, ty, initial, stores: stores.remove(&op).unwrap_or_default() })
        });
        (load, Arc::clone(global))
    });
    tracked.collect()
}
