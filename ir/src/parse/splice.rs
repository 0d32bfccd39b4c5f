//! Taking over what a fork has read, and matching its names with those of the text before it.

use super::Parser;
use super::locations::Located;
use crate::context::Sizes;
use crate::{Block, Error, Result};

/// Where the text was cut.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Joint {
    /// The pieces are of use only if they share no name.
    BetweenFunctions,
    /// The pieces may use one another's values and blocks.
    InRegion,
}

impl<'a> Parser<'a> {
    /// Goes on as if this parser had read the text of `fork` into `block`, unless the pieces do not
    /// suit the joint. Gives the block that is then being read.
    pub(super) fn splice(
        &mut self,
        fork: Self,
        shared: Sizes,
        block: Block,
        joint: Joint,
    ) -> Result<Block> {
        match joint {
            Joint::BetweenFunctions if self.holds_no_name() && fork.holds_no_name() => {}
            Joint::BetweenFunctions => return Ok(block),
            Joint::InRegion => self.has_spliced_region = true,
        }
        let (ends_region, mut same_blocks) = (fork.at("}"), Vec::new());
        for (name, theirs) in fork.labels.since(0) {
            let Some(ours) = self.labels.get(name, self.label_mark) else { continue };
            if self.module.block_region(ours).and(fork.module.block_region(theirs)).is_some() {
                return Err(self.clash());
            }
            same_blocks.push((theirs, ours));
        }
        let old_blocks = self.module.block_count();
        let (moved, last) = self.module.append_fork(fork.module, shared, block, &same_blocks);
        self.position = fork.position;
        self.deferred_locations.extend(fork.deferred_locations.into_iter().map(
            |(owner, offset)| match owner {
                Located::Op(op) => (Located::Op(moved.op(op)), offset),
                Located::Argument(value) => (Located::Argument(moved.value(value)), offset),
            },
        ));

        for (name, theirs) in fork.labels.since(0) {
            // Once the region has ended, a label matters only if its block is missing.
            let ours = moved.block(theirs);
            if ours.index() >= old_blocks
                && !(ends_region && self.module.block_region(ours).is_some())
            {
                self.labels.insert(name, ours);
            }
        }
        for name in fork.inner_names.unwrap_or_default() {
            if self.values.get(name, 0).is_some() || self.forward_uses.contains_key(name.text) {
                return Err(self.clash());
            }
        }
        for (name, mut definition) in fork.values.since(0) {
            if self.values.get(name, 0).is_some() {
                return Err(self.clash());
            }
            definition.first = moved.value(definition.first);
            self.patch_forward_uses(name, definition)?;
            if !ends_region {
                self.values.insert(name, definition);
            }
        }
        for waiting in fork.forward_uses.into_values().flatten() {
            let op = moved.op(waiting.op);
            let value = self.resolve(waiting.reference, moved.ty(waiting.ty), op, waiting.index)?;
            self.module.set_operand(op, waiting.index, value);
        }
        Ok(last)
    }

    fn holds_no_name(&self) -> bool {
        self.values.mark() == 0 && self.labels.mark() == 0 && self.forward_uses.is_empty()
    }

    /// No user sees it: after any error in a spliced region, one thread reads the text again.
    #[cold]
    fn clash(&self) -> Error {
        self.error("two pieces of the text have a name in common")
    }
}
