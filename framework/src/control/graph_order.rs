//! An order for the ops of a graph region, which have none of their own.

use rustc_hash::FxHashMap;

use crate::{Op, Program, Value};

/// Moves definitions before their uses, as far as cycles allow. The last op may be a terminator,
/// so it stays last.
pub(super) fn sort_by_dependency(program: &dyn Program, ops: &mut [Op]) {
    let Some((_, ops)) = ops.split_last_mut() else { return };
    let mut definitions = FxHashMap::<Value, usize>::default();
    for (index, &op) in ops.iter().enumerate() {
        definitions.extend(program.results(op).iter().map(|&result| (result, index)));
    }
    if definitions.is_empty() {
        return;
    }
    let mut sorted = Vec::with_capacity(ops.len());
    let mut seen = vec![false; ops.len()];
    let mut stack = Vec::new();
    for root in 0..ops.len() {
        let mut next = Some(root).filter(|&root| !seen[root]);
        loop {
            if let Some(index) = next {
                seen[index] = true;
                stack.push((index, program.operands(ops[index]), 0));
            }
            let Some((index, operands, visited)) = stack.last_mut() else { break };
            next = operands[*visited..].iter().find_map(|operand| {
                *visited += 1;
                definitions.get(operand).copied().filter(|&definition| !seen[definition])
            });
            if next.is_none() {
                sorted.push(ops[*index]);
                stack.pop();
            }
        }
    }
    ops.copy_from_slice(&sorted);
}
