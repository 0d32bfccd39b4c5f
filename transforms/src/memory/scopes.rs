//! Where the IR allows a value to be used.
//!
//! Dominance in the flow of control is not enough. A value may dominate the code after its region
//! and still be out of scope there, and the IR counts branches that control never reaches.

use regionflow_ir::define::Traits;
use regionflow_ir::{Block, DominatorTree, Module, Op, Region, Value};
use rustc_hash::FxHashMap;

/// The dominators of each region's blocks, computed on demand. Ops may change meanwhile, but not
/// blocks and branches.
#[derive(Default)]
pub(super) struct Scopes {
    trees: FxHashMap<Region, DominatorTree>,
}

impl Scopes {
    /// Whether `op` may use `value`, whose definition is known to run before it on every path.
    pub fn allows(&mut self, module: &Module, value: Value, op: Op) -> bool {
        let Some(home) = module.defining_block(value) else { return false };
        let mut user = op;
        while module.parent_region(user) != module.block_region(home) {
            match module.parent_op(user) {
                Some(parent) if !module.has_traits(parent, Traits::ISOLATED) => user = parent,
                _ => return false,
            }
        }
        module.parent_block(user).is_some_and(|block| self.dominates(module, home, block))
    }

    /// Whether `op` is in the region of `block`, and every path to `block` goes through it.
    pub fn leads_to(&mut self, module: &Module, op: Op, block: Block) -> bool {
        module.parent_block(op).is_some_and(|home| self.dominates(module, home, block))
    }

    /// Whether both blocks are in one region, and every path to `block` goes through `dominator`.
    pub fn dominates(&mut self, module: &Module, dominator: Block, block: Block) -> bool {
        let shared = |&region: &Region| module.block_region(dominator) == Some(region);
        dominator == block
            || module.block_region(block).filter(shared).is_some_and(|region| {
                let tree = self.trees.entry(region);
                tree.or_insert_with(|| DominatorTree::new(module, region))
                    .dominates(dominator, block)
            })
    }
}
