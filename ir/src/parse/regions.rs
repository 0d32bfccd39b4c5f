//! Regions, blocks and their labels.

use super::scopes::Name;
use super::{Argument, Parser};
use crate::define::Traits;
use crate::module::Link;
use crate::{Block, BlockPoint, Error, Region, Result};

impl<'a> Parser<'a> {
    /// Takes `{ ... }` as a new region of the op that is being read.
    pub(super) fn region_body(&mut self, arguments: &[Argument<'a>]) -> Result<Region> {
        let region = self.module.add_unlisted_region(self.op.op);
        // The ops of the builtin and func dialects are found by their short names anywhere.
        let owner = self.op.def.filter(|def| def.has(Traits::DEFAULT_DIALECT));
        let dialect = owner.and_then(|def| def.name().split('.').next());
        let dialect = dialect.filter(|name| !matches!(*name, "builtin" | "func"));
        let outer_dialect = std::mem::replace(&mut self.default_dialect, dialect);
        let inner = self.spare_ops.pop().unwrap_or_default();
        let outer = std::mem::replace(&mut self.op, inner);
        let outer_labels = std::mem::replace(&mut self.label_mark, self.labels.mark());
        let values = self.values.mark();

        self.regions_open += 1;
        if self.regions_open > self.region_limit {
            return Err(self.regions_too_deep());
        }
        self.blocks(region, arguments)?;
        self.regions_open -= 1;
        self.check_labels_defined()?;

        self.default_dialect = outer_dialect;
        if let Some(names) = &mut self.inner_names {
            names.extend(self.values.since(values).map(|(name, _)| name));
        }
        self.values.leave(values);
        self.labels.leave(std::mem::replace(&mut self.label_mark, outer_labels));
        self.spare_ops.push(std::mem::replace(&mut self.op, outer));
        Ok(region)
    }

    #[cold]
    fn regions_too_deep(&self) -> Error {
        self.error(format!("regions nest deeper than the limit of {}", self.region_limit))
    }

    fn blocks(&mut self, region: Region, arguments: &[Argument<'a>]) -> Result<()> {
        const LONG: usize = 16 << 10;
        let long_from = self.position.saturating_add(LONG);
        self.expect("{")?;
        if self.at("^") && !arguments.is_empty() {
            return Err(self.error("the op declares this block's arguments, so it takes no label"));
        } else if !arguments.is_empty() || !(self.at("^") || self.at("}")) {
            let entry = self.module.create_block(BlockPoint::End(region), &[]);
            for &argument in arguments {
                self.define_argument(entry, argument)?;
            }
            self.block_ops(entry, long_from)?;
        }
        while self.at("^") {
            let block = self.block_header(region)?;
            self.block_ops(block, long_from)?;
        }
        self.expect("}")
    }

    /// Takes the ops of `block`, and from the offset `long_from` on perhaps later blocks too.
    fn block_ops(&mut self, mut block: Block, long_from: usize) -> Result<()> {
        while !matches!(self.peek(), b'^' | b'}') {
            if self.may_cut_top_level {
                self.top_level_ops(block)?;
            } else if self.position >= self.cut_regions_from.max(long_from) {
                block = self.long_region_ops(block)?;
            } else {
                self.operation(block)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn block_header(&mut self, region: Region) -> Result<Block> {
        let start = self.position;
        let block = self.block_ref()?;
        if self.module.block_region(block).is_some() {
            let name = self.module.block_text(block);
            return Err(self.error_at(start, format!("the block {name} is defined twice")));
        }
        self.module.blocks[block.index()].offset = Link::to(start);
        self.module.move_block(block, BlockPoint::End(region));
        if self.at("(") {
            self.delimited("(", ")", |parser| {
                let argument = parser.typed_argument()?;
                parser.define_argument(block, argument)
            })?;
        }
        self.expect(":")?;
        Ok(block)
    }

    /// Takes `^label`. A block that is not defined yet stays detached until it is.
    pub(super) fn block_ref(&mut self) -> Result<Block> {
        if !self.at("^") {
            return Err(self.expected("a block, such as ^label"));
        }
        let name = self.peek_name()?;
        let block = self.labelled_block(name, self.position);
        self.advance(name.text.len());
        Ok(block)
    }

    /// The block with the label that stands at `offset`.
    pub(super) fn labelled_block(&mut self, name: Name<'a>, offset: usize) -> Block {
        self.labels.get(name, self.label_mark).unwrap_or_else(|| {
            let block = self.module.add_block();
            self.module.blocks[block.index()].offset = Link::to(offset);
            self.labels.insert(name, block);
            block
        })
    }

    pub(super) fn check_labels_defined(&self) -> Result<()> {
        let module = &self.module;
        let mut blocks = self.labels.since(self.label_mark).map(|(_, block)| block);
        match blocks.find(|&block| module.block_region(block).is_none()) {
            Some(block) => {
                let offset = module.blocks[block.index()].offset.get().unwrap_or_default();
                Err(self.error_at(
                    offset,
                    format!("this region has no block {}", module.block_text(block)),
                ))
            }
            None => Ok(()),
        }
    }
}
