//! Following a value back, to see whether an undef can reach it.

use regionflow_framework::{Meaning, Program, Source, Target};
use smallvec::{SmallVec, smallvec};

use crate::define::Traits;
use crate::{Block, Module, Value, ValueDef};

/// How many values are looked at before the answer is "it may".
const REACH: usize = 24;

type Values = SmallVec<[Value; REACH]>;

pub(super) fn may_be_undef(module: &Module, value: Value) -> bool {
    let mut seen: Values = smallvec![value];
    let mut next = 0;
    while let Some(&value) = seen.get(next) {
        let Some(sources) = sources(module, value) else { return true };
        for source in sources {
            if !seen.contains(&source) {
                seen.push(source);
            }
            if seen.len() > REACH {
                return true;
            }
        }
        next += 1;
    }
    false
}

/// The values that `value` is made from, or `None` if it may be undef whatever they are.
fn sources(module: &Module, value: Value) -> Option<Values> {
    let (op, result) = match module.value_def(value) {
        ValueDef::Result(op, result) => (op, Some(result as usize)),
        ValueDef::Argument(block, index) if module.previous_block(block).is_some() => {
            return incoming(module, block, index as usize);
        }
        ValueDef::Argument(block, _) => (module.block_op(block)?, None),
    };
    let def = module.op_def(op)?;
    match &def.undef {
        Some(hook) => (!hook(module, op, value)).then(Values::new),
        None if def.has(Traits::CONSTANT) => Some(Values::new()),
        None => {
            (module.meaning(op, result?) != Meaning::Unknown).then(|| module.operands(op).into())
        }
    }
}

/// What the branches to `block` give to one of its arguments. A wide switch is not looked into.
fn incoming(module: &Module, block: Block, index: usize) -> Option<Values> {
    let mut values = Values::new();
    for branch in module.block_uses(block).map(|each| each.op) {
        if values.len() > REACH || module.successors(branch).len() > REACH {
            return None;
        }
        let control = module.control(branch);
        let edges = control.branch()?.edges.iter();
        for edge in edges.filter(|edge| edge.target == Target::Block(block)) {
            let Source::Operand(position) = *edge.inputs.get(index)? else { return None };
            values.push(*module.operands(branch).get(position)?);
        }
    }
    Some(values)
}
