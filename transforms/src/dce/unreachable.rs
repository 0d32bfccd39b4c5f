//! Blocks that no chain of branches leads to.

use regionflow_framework::Table;
use regionflow_ir::define::Traits;
use regionflow_ir::{Block, Module, Op, Region};

/// The regions in and under `roots` that have more than one block, outermost first.
pub(crate) fn branching_regions(module: &Module, roots: &[Op]) -> Vec<Region> {
    let regions =
        roots.iter().flat_map(|&root| module.preorder(root)).flat_map(|op| module.regions(op));
    regions
        .copied()
        .filter(|&region| module.entry_block(region) != module.last_block(region))
        .collect()
}

/// The blocks that the entry of `region` leads to, each before its successors where there is no
/// cycle. They are marked in `seen`.
pub(crate) fn reverse_postorder(
    module: &Module,
    region: Region,
    seen: &mut Table<Block, bool>,
) -> Vec<Block> {
    let mut enter = |block: Block| {
        (!std::mem::replace(&mut seen[block], true))
            .then(|| (block, module.block_successors(block).iter()))
    };
    let mut order = Vec::new();
    let mut stack = Vec::from_iter(module.entry_block(region).and_then(&mut enter));
    while let Some((block, successors)) = stack.last_mut() {
        match successors.next_back() {
            Some(&next) => stack.extend(enter(next)),
            None => {
                order.push(*block);
                stack.pop();
            }
        }
    }
    order.reverse();
    order
}

/// Returns whether there were any.
pub(super) fn erase_unreachable_blocks(module: &mut Module, roots: &[Op]) -> bool {
    let mut seen = Table::filled(module.block_count(), false);
    let mut changed = false;
    for region in branching_regions(module, roots) {
        reverse_postorder(module, region, &mut seen);
        let unreachable: Vec<Block> = module.blocks(region).filter(|&block| !seen[block]).collect();
        // A block that must stay may use the values of any other. It may also lie deep inside one.
        let is_kept = unreachable
            .iter()
            .flat_map(|&block| module.ops(block))
            .flat_map(|op| module.preorder(op))
            .any(|op| module.has_traits(op, Traits::PINS_BLOCK));
        if !is_kept {
            changed |= !unreachable.is_empty();
            unreachable.into_iter().for_each(|block| module.erase_block(block));
        }
    }
    changed
}
