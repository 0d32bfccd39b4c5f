//! Reading a module: nesting, operands, attributes, and places in the source.

use std::fmt;
use std::panic::RefUnwindSafe;

use regionflow_framework::{Block, Op, Region, Value};

use super::{Link, Module, OpKind};
use crate::parse::suffix_length;
use crate::{Attr, Position, SourceFile, Type};

/// What defines a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ValueDef {
    /// An op, and the position among its results.
    Result(Op, u32),
    /// A block, and the position among its arguments.
    Argument(Block, u32),
}

/// A value's name in the source. It displays as `%name` or `%name#1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ValueName<'a> {
    /// The name, without the `%`.
    pub name: &'a str,
    /// The position in a group of results that was written `%name:2`.
    pub group_index: Option<u32>,
}

impl fmt::Display for ValueName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "%{}", self.name)?;
        self.group_index.map_or(Ok(()), |index| write!(f, "#{index}"))
    }
}

/// The ops of a block, from either end.
#[derive(Clone)]
pub struct Ops<'a> {
    module: &'a Module,
    ends: Option<(Op, Op)>,
}

impl Iterator for Ops<'_> {
    type Item = Op;

    #[inline]
    fn next(&mut self) -> Option<Op> {
        let (first, last) = self.ends?;
        self.ends = self.module.next_op(first).filter(|_| first != last).map(|next| (next, last));
        Some(first)
    }
}

impl DoubleEndedIterator for Ops<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<Op> {
        let (first, last) = self.ends?;
        self.ends = self.module.previous_op(last).filter(|_| first != last).map(|op| (first, op));
        Some(last)
    }
}

/// An op and all the ops inside it, in the order of the text.
#[derive(Clone)]
pub struct Preorder<'a> {
    module: &'a Module,
    root: Op,
    next: Option<Op>,
}

impl Preorder<'_> {
    /// Leaves out all that is inside `op`, which it has just given.
    pub fn skip_past(&mut self, op: Op) {
        self.next = self.after(op);
    }

    /// The first op of `block`, of a later block, or of one of the `later` regions.
    fn first_op_from(&self, block: Option<Block>, later: &[Region]) -> Option<Op> {
        let module = self.module;
        let rest = std::iter::successors(block, |&block| module.next_block(block));
        let later = later.iter().flat_map(|&region| module.blocks(region));
        rest.chain(later).find_map(|block| module.first_op(block))
    }

    /// The op that follows all that is inside `op`.
    fn after(&self, mut op: Op) -> Option<Op> {
        let module = self.module;
        while op != self.root {
            if let Some(next) = module.next_op(op) {
                return Some(next);
            }
            let block = module.parent_block(op)?;
            let region = module.block_region(block)?;
            op = module.region_op(region);
            let later = &module.regions(op)[module.region_index(region) + 1..];
            if let Some(next) = self.first_op_from(module.next_block(block), later) {
                return Some(next);
            }
        }
        None
    }
}

impl Iterator for Preorder<'_> {
    type Item = Op;

    #[inline]
    fn next(&mut self) -> Option<Op> {
        let op = self.next?;
        let inside = match self.module.regions(op) {
            [] => None,
            regions => self.first_op_from(None, regions),
        };
        self.next = inside.or_else(|| self.after(op));
        Some(op)
    }
}

/// # Nesting and order
impl Module {
    /// The outermost op, a `builtin.module`.
    #[inline]
    pub fn root(&self) -> Op {
        self.root
    }

    /// The block of the outermost op.
    pub fn body(&self) -> Block {
        self.entry_block(self.regions(self.root)[0]).expect("a module has a block")
    }

    /// One more than the largest index of an op, erased ones included: the size of a side table.
    pub fn op_count(&self) -> usize {
        self.ops.len()
    }

    /// As [`op_count`](Self::op_count), for blocks.
    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    /// As [`op_count`](Self::op_count), for regions.
    pub fn region_count(&self) -> usize {
        self.regions.len()
    }

    /// As [`op_count`](Self::op_count), for values.
    pub fn value_count(&self) -> usize {
        self.values.len()
    }

    /// `op` and all the ops inside it, each before its regions.
    pub fn preorder(&self, op: Op) -> Preorder<'_> {
        Preorder { module: self, root: op, next: Some(op) }
    }

    /// The regions of an op.
    #[inline]
    pub fn regions(&self, op: Op) -> &[Region] {
        self.op_regions.get(self.ops[op.index()].regions)
    }

    /// The blocks of a region, the entry first.
    #[inline]
    pub fn blocks(&self, region: Region) -> impl Iterator<Item = Block> + Clone + '_ {
        std::iter::successors(self.entry_block(region), |&block| self.next_block(block))
    }

    /// The first block, unless the region is empty.
    #[inline]
    pub fn entry_block(&self, region: Region) -> Option<Block> {
        self.regions[region.index()].blocks.first.get().map(Block::new)
    }

    /// The last block, unless the region is empty.
    pub fn last_block(&self, region: Region) -> Option<Block> {
        self.regions[region.index()].blocks.last.get().map(Block::new)
    }

    /// The block that is written after this one.
    #[inline]
    pub fn next_block(&self, block: Block) -> Option<Block> {
        self.blocks[block.index()].siblings.next.get().map(Block::new)
    }

    /// The block that is written before this one.
    pub fn previous_block(&self, block: Block) -> Option<Block> {
        self.blocks[block.index()].siblings.previous.get().map(Block::new)
    }

    /// The ops of a block.
    #[inline]
    pub fn ops(&self, block: Block) -> Ops<'_> {
        self.ops_between(self.first_op(block).zip(self.last_op(block)))
    }

    /// The ops of a block from one of the `ends` to the other.
    #[inline]
    pub(crate) fn ops_between(&self, ends: Option<(Op, Op)>) -> Ops<'_> {
        Ops { module: self, ends }
    }

    /// The first op, unless the block is empty.
    #[inline]
    pub fn first_op(&self, block: Block) -> Option<Op> {
        self.blocks[block.index()].ops.first.get().map(Op::new)
    }

    /// The last op, which is the terminator if the block has one.
    #[inline]
    pub fn last_op(&self, block: Block) -> Option<Op> {
        self.blocks[block.index()].ops.last.get().map(Op::new)
    }

    /// The next op in the same block.
    #[inline]
    pub fn next_op(&self, op: Op) -> Option<Op> {
        self.ops[op.index()].siblings.next.get().map(Op::new)
    }

    /// The previous op in the same block.
    #[inline]
    pub fn previous_op(&self, op: Op) -> Option<Op> {
        self.ops[op.index()].siblings.previous.get().map(Op::new)
    }

    /// The block that holds an op; `None` for the root, and for a detached or erased op.
    #[inline]
    pub fn parent_block(&self, op: Op) -> Option<Block> {
        self.ops[op.index()].siblings.parent.get().map(Block::new)
    }

    /// The region that holds an op.
    #[inline]
    pub fn parent_region(&self, op: Op) -> Option<Region> {
        self.block_region(self.parent_block(op)?)
    }

    /// The op that holds an op.
    #[inline]
    pub fn parent_op(&self, op: Op) -> Option<Op> {
        self.block_op(self.parent_block(op)?)
    }

    /// The ops that hold an op, innermost first.
    pub fn ancestors(&self, op: Op) -> impl Iterator<Item = Op> + '_ {
        std::iter::successors(self.parent_op(op), |&op| self.parent_op(op))
    }

    /// The region that holds a block; `None` for a detached or erased block.
    #[inline]
    pub fn block_region(&self, block: Block) -> Option<Region> {
        self.blocks[block.index()].siblings.parent.get().map(Region::new)
    }

    /// The op that holds a block.
    #[inline]
    pub fn block_op(&self, block: Block) -> Option<Op> {
        self.block_region(block).map(|region| self.region_op(region))
    }

    /// The op that owns a region.
    #[inline]
    pub fn region_op(&self, region: Region) -> Op {
        Op::new(self.regions[region.index()].parent.get().expect("a region has an op"))
    }

    /// The position of a region among those of its op.
    #[inline]
    pub fn region_index(&self, region: Region) -> usize {
        self.regions[region.index()].index as usize
    }

    /// Whether the op was erased, alone or with something that held it.
    #[inline]
    pub fn is_erased(&self, op: Op) -> bool {
        self.ops[op.index()].siblings.parent == Link::ERASED
    }

    /// Whether the block was erased, alone or with something that held it.
    pub fn is_block_erased(&self, block: Block) -> bool {
        self.blocks[block.index()].siblings.parent == Link::ERASED
    }
}

/// # Ops and values
impl Module {
    /// The full name of an op, such as `arith.addi`.
    #[inline]
    pub fn op_name(&self, op: Op) -> &str {
        self.kind_name(self.op_kind(op))
    }

    /// The interned name of an op, which is cheap to compare and to hash.
    #[inline]
    pub fn op_kind(&self, op: Op) -> OpKind {
        self.ops[op.index()].kind
    }

    /// The text of an interned op name.
    #[inline]
    pub fn kind_name(&self, kind: OpKind) -> &str {
        &self.op_names[kind.index()]
    }

    /// All operands of an op, those forwarded to successors included.
    #[inline]
    pub fn operands(&self, op: Op) -> &[Value] {
        self.operands.get(self.ops[op.index()].operands)
    }

    /// The results of an op.
    #[inline]
    pub fn results(&self, op: Op) -> &[Value] {
        self.definitions.get(self.ops[op.index()].results)
    }

    /// The blocks that a terminator names.
    #[inline]
    pub fn successors(&self, op: Op) -> &[Block] {
        self.successors.get(self.ops[op.index()].successors)
    }

    /// The arguments of a block.
    #[inline]
    pub fn arguments(&self, block: Block) -> &[Value] {
        self.definitions.get(self.blocks[block.index()].arguments)
    }

    /// The type of a value.
    #[inline]
    pub fn value_type(&self, value: Value) -> Type {
        self.values[value.index()].ty
    }

    /// The types of some values.
    pub fn value_types(&self, values: &[Value]) -> Vec<Type> {
        values.iter().map(|&value| self.value_type(value)).collect()
    }

    /// What defines a value.
    #[inline]
    pub fn value_def(&self, value: Value) -> ValueDef {
        self.values[value.index()].def
    }

    /// The op of which `value` is a result.
    #[inline]
    pub fn defining_op(&self, value: Value) -> Option<Op> {
        match self.value_def(value) {
            ValueDef::Result(op, _) => Some(op),
            ValueDef::Argument(..) => None,
        }
    }

    /// The block that holds the definition of a value.
    #[inline]
    pub fn defining_block(&self, value: Value) -> Option<Block> {
        match self.value_def(value) {
            ValueDef::Result(op, _) => self.parent_block(op),
            ValueDef::Argument(block, _) => Some(block),
        }
    }

    /// The properties of an op, `<{...}>` in generic form: a dictionary, or [`Attr::EMPTY`].
    /// An unknown op may have any attribute here.
    #[inline]
    pub fn properties(&self, op: Op) -> Attr {
        self.ops[op.index()].properties
    }

    /// The discardable attributes of an op, `{...}` in generic form: a dictionary.
    #[inline]
    pub fn attributes(&self, op: Op) -> Attr {
        self.ops[op.index()].attributes
    }

    /// The property with this name, or else the discardable attribute.
    #[inline]
    pub fn attr(&self, op: Op, name: &str) -> Option<Attr> {
        self.entry(self.properties(op), name).or_else(|| self.entry(self.attributes(op), name))
    }

    /// An attribute of a function's argument, as in `%n: i32 {tt.divisibility = 16}`. Any other
    /// value has none.
    pub fn argument_attr(&self, value: Value, name: &str) -> Option<Attr> {
        let ValueDef::Argument(block, position) = self.value_def(value) else { return None };
        let op = self.block_op(block)?;
        let is_entry = self.entry_block(self.regions(op)[0]) == Some(block);
        let dictionaries = self.as_array(self.attr(op, "arg_attrs").filter(|_| is_entry)?)?;
        self.entry(*dictionaries.get(position as usize)?, name)
    }
}

/// # Places in the source
impl Module {
    /// The text that the module was read from; empty if it was built.
    pub fn source(&self) -> &SourceFile {
        &self.source
    }

    /// Lets go of the source's text, which is often larger than the module. It is freed once no
    /// other [`SourceFile`] shares it.
    ///
    /// The first message or name that needs the text calls `reread`, which must give the same text
    /// or none. Without one, ops and values have no positions and names from then on. Other threads wait
    /// for it, so it must not hand work to them.
    pub fn release_source(
        &mut self,
        reread: impl Fn() -> Option<SourceFile> + Send + Sync + RefUnwindSafe + 'static,
    ) {
        // Resources are printed from the text, and the output must never depend on `reread`.
        if self.resources.is_empty() {
            self.source = self.source.released(Box::new(reread));
        }
    }

    /// The offset of a token in the source, unless its text is lost. A token starts with an ASCII
    /// character, so even a wrong text can be cut before and after that.
    #[inline]
    pub(crate) fn source_offset(&self, offset: Link) -> Option<usize> {
        offset
            .get()
            .filter(|&offset| self.source.text().as_bytes().get(offset).is_some_and(u8::is_ascii))
    }

    /// The `loc(...)` of an op.
    pub fn location(&self, op: Op) -> Option<Attr> {
        self.ops[op.index()].origin.location()
    }

    /// The `loc(...)` of a block argument, or that of a result's op.
    pub fn value_location(&self, value: Value) -> Option<Attr> {
        match self.value_def(value) {
            ValueDef::Result(op, _) => self.location(op),
            ValueDef::Argument(..) => self.argument_locations.get(&value).copied(),
        }
    }

    /// Where the name of an op, or of the op that it was made from, stands in the source.
    pub fn op_position(&self, op: Op) -> Option<Position> {
        self.source_offset(self.ops[op.index()].origin.offset)
            .map(|offset| self.source.position(offset))
    }

    /// Where a value is defined in the source.
    pub fn value_position(&self, value: Value) -> Option<Position> {
        self.source_offset(self.values[value.index()].offset)
            .map(|offset| self.source.position(offset))
    }

    /// Where the label of a block stands in the source.
    pub fn block_position(&self, block: Block) -> Option<Position> {
        self.source_offset(self.blocks[block.index()].offset)
            .map(|offset| self.source.position(offset))
    }

    /// The name of a value in the source. Clones of a value share its name.
    #[inline]
    pub fn value_name(&self, value: Value) -> Option<ValueName<'_>> {
        let data = &self.values[value.index()];
        let group_index = data.group_index.get().map(|index| index as u32);
        Some(ValueName { name: self.name_at(data.offset)?, group_index })
    }

    /// The label of a block in the source, without the `^`.
    pub fn block_name(&self, block: Block) -> Option<&str> {
        self.name_at(self.blocks[block.index()].offset)
    }

    fn name_at(&self, sigil: Link) -> Option<&str> {
        let rest = &self.source.text()[self.source_offset(sigil)? + 1..];
        Some(&rest[..suffix_length(rest.as_bytes())])
    }
}
