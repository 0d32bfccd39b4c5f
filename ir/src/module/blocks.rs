//! Creating, splitting, merging, moving and erasing blocks, and changing their arguments.

use regionflow_framework::{Block, Op, Region, Value};

use super::{BlockData, Children, Link, List, Module, OpPoint, Siblings, ValueDef};
use crate::Type;

/// A place for a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockPoint {
    /// Just before a block that is in a region.
    Before(Block),
    /// Just after a block that is in a region.
    After(Block),
    /// First in a region, as its entry.
    Start(Region),
    /// Last in a region.
    End(Region),
    /// In no region, for now.
    Detached,
}

/// # Editing blocks and regions
impl Module {
    /// Creates an empty block with arguments of these types, and puts it at `point`.
    pub fn create_block(&mut self, point: BlockPoint, arguments: &[Type]) -> Block {
        let block = self.add_block();
        for &ty in arguments {
            self.add_argument(block, ty);
        }
        self.move_block(block, point);
        block
    }

    /// Adds a detached block that has nothing in it.
    #[inline]
    pub(crate) fn add_block(&mut self) -> Block {
        self.blocks.push(BlockData {
            siblings: Siblings::DETACHED,
            ops: Children::NONE,
            arguments: List::default(),
            offset: Link::NONE,
        });
        Block::new(self.blocks.len() - 1)
    }

    /// Moves a block, with its ops, to `point`, in constant time.
    pub fn move_block(&mut self, block: Block, point: BlockPoint) {
        if point == BlockPoint::Before(block) || point == BlockPoint::After(block) {
            return;
        }
        self.touch_holder(block);
        self.forget_tables();
        if let Some(region) = self.block_region(block) {
            self.regions[region.index()].blocks.remove(&mut self.blocks, block.index());
        }
        let region_of = |anchor| self.block_region(anchor).expect("the anchor is in a region");
        let (region, next) = match point {
            BlockPoint::Before(anchor) => (region_of(anchor), Link::to(anchor.index())),
            BlockPoint::After(anchor) => {
                (region_of(anchor), self.blocks[anchor.index()].siblings.next)
            }
            BlockPoint::Start(region) => (region, self.regions[region.index()].blocks.first),
            BlockPoint::End(region) => (region, Link::NONE),
            BlockPoint::Detached => return,
        };
        self.nesting.take();
        let blocks = &mut self.regions[region.index()].blocks;
        blocks.insert(region.index(), &mut self.blocks, block.index(), next);
        self.touch_holder(block);
    }

    /// Moves all blocks of `region`, in order, to `point` in another region.
    pub fn move_blocks(&mut self, region: Region, mut point: BlockPoint) {
        while let Some(block) = self.entry_block(region) {
            self.move_block(block, point);
            if point != BlockPoint::Detached {
                point = BlockPoint::After(block);
            }
        }
    }

    /// Erases a block and its ops. Branches to it, and uses of its values, must go too.
    pub fn erase_block(&mut self, block: Block) {
        while let Some(op) = self.last_op(block) {
            self.erase_op(op);
        }
        self.retire_block(block);
    }

    pub(super) fn retire_block(&mut self, block: Block) {
        self.move_block(block, BlockPoint::Detached);
        self.blocks[block.index()].siblings.parent = Link::ERASED;
    }

    /// Erases all blocks of a region.
    pub fn clear_region(&mut self, region: Region) {
        while let Some(block) = self.entry_block(region) {
            self.erase_block(block);
        }
    }

    /// Moves `op` and all after it into a new block that follows the old one, and returns that.
    ///
    /// It takes time linear in the ops moved, so split a long block from its end backwards.
    pub fn split_block(&mut self, op: Op) -> Block {
        let old = self.parent_block(op).expect("the op is in a block");
        let new = self.create_block(BlockPoint::After(old), &[]);
        let mut next = Some(op);
        while let Some(op) = next {
            next = self.next_op(op);
            self.move_op(op, OpPoint::End(new));
        }
        new
    }

    /// Moves the ops of `block` to `point`, replaces its arguments by `values`, and erases it.
    ///
    /// To merge a block into its only predecessor, erase the branch and inline at that block's end.
    pub fn inline_block(&mut self, block: Block, mut point: OpPoint, values: &[Value]) {
        assert_eq!(self.arguments(block).len(), values.len(), "one value for each argument");
        for (index, &value) in values.iter().enumerate() {
            self.replace_all_uses(self.arguments(block)[index], value);
        }
        while let Some(op) = self.first_op(block) {
            self.move_op(op, point);
            if point != OpPoint::Detached {
                point = OpPoint::After(op);
            }
        }
        self.retire_block(block);
    }

    /// Appends an argument.
    pub fn add_argument(&mut self, block: Block, ty: Type) -> Value {
        self.touch_holder(block);
        let position = self.blocks[block.index()].arguments.len;
        let value = self.add_value(ty, ValueDef::Argument(block, position));
        self.definitions.push(&mut self.blocks[block.index()].arguments, value);
        value
    }

    /// Keeps the arguments whose position `keep` accepts. The others must end up unused, and
    /// the branches to the block must drop their operands for them.
    pub fn retain_arguments(&mut self, block: Block, keep: impl FnMut(usize) -> bool) {
        self.touch_holder(block);
        let list = self.blocks[block.index()].arguments;
        let list = self.retain_definitions(list, keep, |index| ValueDef::Argument(block, index));
        self.blocks[block.index()].arguments = list;
    }
}
