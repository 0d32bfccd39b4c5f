//! Forks: modules in which other threads build ops and blocks, to be appended to the original.

use regionflow_framework::{Block, Op, Region, Value};

use super::{
    BlockData, Children, Link, List, Module, OpData, RegionData, Siblings, ValueData, ValueDef,
};
use crate::context::{Sizes, Translation};
use crate::{Type, threads};

/// For each handle of a fork that was appended, that of the same thing in the original.
pub(crate) struct Moved {
    shift: Shift,
    context: Translation,
}

/// Most handles only have a number added to them.
struct Shift {
    ops: usize,
    values: usize,
    regions: usize,
    blocks: Vec<Block>,
}

impl Moved {
    pub(crate) fn op(&self, op: Op) -> Op {
        Op::new(op.index() + self.shift.ops)
    }

    pub(crate) fn value(&self, value: Value) -> Value {
        Value::new(value.index() + self.shift.values)
    }

    pub(crate) fn block(&self, block: Block) -> Block {
        self.shift.blocks[block.index()]
    }

    pub(crate) fn ty(&self, ty: Type) -> Type {
        self.context.ty(ty)
    }
}

impl Shift {
    #[inline]
    fn block(&self, link: Link) -> Link {
        link.get().map_or(link, |index| Link::to(self.blocks[index].index()))
    }
}

impl Link {
    #[inline]
    fn plus(self, shift: usize) -> Self {
        self.get().map_or(self, |index| Self::to(index + shift))
    }
}

impl List {
    #[inline]
    fn plus(self, shift: usize) -> Self {
        Self::between(self.range().start + shift, self.range().end + shift)
    }
}

impl Children {
    #[inline]
    fn plus(self, shift: usize) -> Self {
        Self { first: self.first.plus(shift), last: self.last.plus(shift) }
    }
}

impl Module {
    /// An empty module with this one's source, types, attributes and aliases.
    pub(crate) fn fork(&self) -> Self {
        Self {
            context: self.context.clone(),
            source: self.source.clone(),
            op_names: self.op_names.clone(),
            kinds: self.kinds.clone(),
            aliases: self.aliases.clone(),
            ..Self::with_dialects(self.dialects.clone())
        }
    }

    /// Makes room for what about so many lines of text hold, if there is room.
    pub(crate) fn reserve(&mut self, lines: usize) {
        let _ = (self.ops.try_reserve(lines + lines / 8))
            .and(self.values.try_reserve(lines + lines / 4))
            .and(self.definitions.items.try_reserve(lines + lines / 4))
            .and(self.operands.items.try_reserve(2 * lines))
            .and(self.blocks.try_reserve(lines / 4));
    }

    /// Moves the ops of a fork's body to the end of `block`, the last of its region, and the fork's
    /// later blocks after that. Gives the block that is then the last.
    ///
    /// The fork was made when the context had the `shared` sizes, and neither module has been edited
    /// but by the parser. `same_blocks` pairs blocks of the fork with those that they stand for here,
    /// and at most one of each pair is in a region.
    pub(crate) fn append_fork(
        &mut self,
        mut fork: Self,
        shared: Sizes,
        block: Block,
        same_blocks: &[(Block, Block)],
    ) -> (Moved, Block) {
        // The first op, region and block are the fork's own root, and stay behind.
        let mut known = vec![None; fork.blocks.len()];
        known[0] = Some(block);
        same_blocks.iter().for_each(|&(theirs, ours)| known[theirs.index()] = Some(ours));
        let mut unused = (self.blocks.len()..).map(Block::new);
        let shift = Shift {
            ops: self.ops.len() - 1,
            values: self.values.len(),
            regions: self.regions.len() - 1,
            blocks: known.into_iter().filter_map(|ours| ours.or_else(|| unused.next())).collect(),
        };

        // One thread interns, in a module that has nothing else, while the others copy.
        let mut interner = Self::with_dialects(self.dialects.clone());
        std::mem::swap(&mut interner.context, &mut self.context);
        let added = std::mem::take(&mut fork.context);
        let (context, last) = threads::join(
            || interner.merge_context(added, shared),
            || self.append_entities(&fork, &shift),
        );
        self.context = interner.context;
        self.forget_tables();

        let kinds: Vec<_> = fork.op_names.iter().map(|name| self.intern_op_kind(name)).collect();
        threads::update(&mut self.ops[shift.ops + 1..], |data| {
            data.kind = kinds[data.kind.index()];
            data.properties = context.attr(data.properties);
            data.attributes = context.attr(data.attributes);
            data.origin.set_location(data.origin.location().map(|at| context.attr(at)));
        });
        threads::update(&mut self.values[shift.values..], |data| data.ty = context.ty(data.ty));
        fork.custom_dialects.retain(|each| !self.custom_dialects.contains(each));
        self.custom_dialects.append(&mut fork.custom_dialects);
        let moved = Moved { shift, context };
        for (&argument, &at) in &fork.argument_locations {
            self.argument_locations.insert(moved.value(argument), moved.context.attr(at));
        }
        (moved, last)
    }

    /// Copies all but types and attributes, whose handles stay those of the fork.
    fn append_entities(&mut self, fork: &Self, shift: &Shift) -> Block {
        let (operands, successors) = (self.operands.items.len(), self.successors.items.len());
        let (definitions, regions) =
            (self.definitions.items.len(), self.op_regions.items.len() - 1);
        let value = |value: &Value| Value::new(value.index() + shift.values);
        let block = |block: &Block| shift.blocks[block.index()];

        threads::extend(&mut self.ops, &fork.ops[1..], |data| OpData {
            siblings: Siblings {
                parent: shift.block(data.siblings.parent),
                previous: data.siblings.previous.plus(shift.ops),
                next: data.siblings.next.plus(shift.ops),
            },
            operands: data.operands.plus(operands),
            results: data.results.plus(definitions),
            successors: data.successors.plus(successors),
            regions: data.regions.plus(regions),
            ..*data
        });
        threads::extend(&mut self.values, &fork.values, |data| ValueData {
            def: match data.def {
                ValueDef::Result(op, index) => {
                    ValueDef::Result(Op::new(op.index() + shift.ops), index)
                }
                ValueDef::Argument(owner, index) => ValueDef::Argument(block(&owner), index),
            },
            ..*data
        });
        threads::extend(&mut self.regions, &fork.regions[1..], |data| RegionData {
            parent: data.parent.plus(shift.ops),
            index: data.index,
            blocks: Children {
                first: shift.block(data.blocks.first),
                last: shift.block(data.blocks.last),
            },
        });
        threads::extend(&mut self.operands.items, &fork.operands.items, value);
        threads::extend(&mut self.definitions.items, &fork.definitions.items, value);
        threads::extend(&mut self.successors.items, &fork.successors.items, block);
        threads::extend(&mut self.op_regions.items, &fork.op_regions.items[1..], |region| {
            Region::new(region.index() + shift.regions)
        });
        self.append_blocks(fork, shift, definitions)
    }

    fn append_blocks(&mut self, fork: &Self, shift: &Shift, definitions: usize) -> Block {
        let (body, joined) = (fork.blocks[0], shift.blocks[0].index());
        let region = self.blocks[joined].siblings.parent;
        for (data, ours) in fork.blocks.iter().zip(&shift.blocks).skip(1) {
            let Siblings { parent, previous, next } = data.siblings;
            let data = BlockData {
                siblings: Siblings {
                    parent: if parent == Link::to(0) { region } else { parent.plus(shift.regions) },
                    previous: shift.block(previous),
                    next: shift.block(next),
                },
                ops: data.ops.plus(shift.ops),
                arguments: data.arguments.plus(definitions),
                offset: data.offset,
            };
            match self.blocks.get_mut(ours.index()) {
                None => self.blocks.push(data),
                Some(awaited) if parent != Link::NONE => *awaited = data,
                Some(_) => {}
            }
        }

        let (ours, theirs) = (&mut self.blocks[joined].ops, body.ops.plus(shift.ops));
        if let Some(first) = theirs.first.get() {
            self.ops[first].siblings.previous = ours.last;
            *ours.last.get().map_or(&mut ours.first, |last| &mut self.ops[last].siblings.next) =
                theirs.first;
            ours.last = theirs.last;
        }
        let last = shift.block(fork.regions[0].blocks.last);
        self.blocks[joined].siblings.next = shift.block(body.siblings.next);
        self.regions[region.get().expect("the block is in a region")].blocks.last = last;
        Block::new(last.get().unwrap_or(joined))
    }
}
