//! Creating, moving and erasing ops, and changing their results and attributes.

use regionflow_framework::{Block, Op, Region, Value};
use smallvec::SmallVec;

use super::{
    Children, Link, List, Module, OpData, OpKind, Origin, RegionData, Siblings, ValueData, ValueDef,
};
use crate::{Attr, NamedAttr, Type};

/// A place for an op.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpPoint {
    /// Just before an op that is in a block.
    Before(Op),
    /// Just after an op that is in a block.
    After(Op),
    /// First in a block.
    Start(Block),
    /// Last in a block.
    End(Block),
    /// In no block, for now.
    Detached,
}

/// What [`Module::create_op`] makes an op from.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct NewOp<'a> {
    name: &'a str,
    operands: &'a [Value],
    segments: Option<&'a [&'a [Value]]>,
    results: &'a [Type],
    successors: &'a [Block],
    regions: usize,
    properties: &'a [(&'a str, Attr)],
    origin: Option<Op>,
}

impl<'a> NewOp<'a> {
    /// An op with this full name and nothing else.
    pub fn new(name: &'a str) -> Self {
        Self { name, ..Self::default() }
    }

    /// Sets the operands.
    pub fn operands(self, operands: &'a [Value]) -> Self {
        Self { operands, ..self }
    }

    /// Sets the operands group by group, and `operandSegmentSizes` to match.
    pub fn operand_segments(self, segments: &'a [&'a [Value]]) -> Self {
        Self { segments: Some(segments), ..self }
    }

    /// Sets the types of the results.
    pub fn results(self, results: &'a [Type]) -> Self {
        Self { results, ..self }
    }

    /// Sets the successors.
    pub fn successors(self, successors: &'a [Block]) -> Self {
        Self { successors, ..self }
    }

    /// Gives the op this many empty regions.
    pub fn regions(self, regions: usize) -> Self {
        Self { regions, ..self }
    }

    /// Sets the properties.
    pub fn properties(self, properties: &'a [(&'a str, Attr)]) -> Self {
        Self { properties, ..self }
    }

    /// Takes the location and source position of `origin`.
    pub fn located_at(self, origin: Op) -> Self {
        Self { origin: Some(origin), ..self }
    }
}

/// # Editing ops
impl Module {
    /// Creates an op and puts it at `point`.
    pub fn create_op(&mut self, point: OpPoint, new: NewOp<'_>) -> Op {
        let kind = self.intern_op_kind(new.name);
        let op = self.add_op(kind);
        let named = |&(name, value): &(&str, Attr)| NamedAttr { name: self.ident(name), value };
        let properties: SmallVec<[_; 4]> = new.properties.iter().map(named).collect();
        self.ops[op.index()].properties = self.dictionary(&properties);
        match new.segments {
            Some(segments) => self.set_operand_segments(op, segments),
            None => self.set_operands(op, new.operands),
        }
        self.set_successors(op, new.successors);
        for &ty in new.results {
            self.add_result(op, ty);
        }
        for _ in 0..new.regions {
            self.add_region(op);
        }
        if let Some(origin) = new.origin {
            self.copy_location(origin, op);
        }
        self.move_op(op, point);
        op
    }

    /// Adds a detached op that has nothing but a name.
    #[inline]
    pub(crate) fn add_op(&mut self, kind: OpKind) -> Op {
        self.ops.push(OpData {
            kind,
            siblings: Siblings::DETACHED,
            operands: List::default(),
            results: List::default(),
            successors: List::default(),
            regions: List::default(),
            properties: Attr::EMPTY,
            attributes: Attr::EMPTY,
            origin: Origin::NONE,
        });
        Op::new(self.ops.len() - 1)
    }

    #[inline]
    pub(crate) fn add_value(&mut self, ty: Type, def: ValueDef) -> Value {
        self.values.push(ValueData { ty, def, offset: Link::NONE, group_index: Link::NONE });
        Value::new(self.values.len() - 1)
    }

    /// Adds values of these types, and gives the list that makes them the results of `op`.
    #[inline]
    pub(crate) fn add_results<'t>(
        &mut self,
        op: Op,
        types: impl IntoIterator<Item = &'t Type>,
    ) -> List {
        let start = self.definitions.items.len();
        for (position, &ty) in (0..).zip(types) {
            let value = self.add_value(ty, ValueDef::Result(op, position));
            self.definitions.items.push(value);
        }
        List::between(start, self.definitions.items.len())
    }

    /// Moves an op, with all that is inside it, to `point`, in constant time.
    pub fn move_op(&mut self, op: Op, point: OpPoint) {
        if point == OpPoint::Before(op) || point == OpPoint::After(op) {
            return;
        }
        if !self.regions(op).is_empty() {
            self.forget_tables();
        }
        if let Some(block) = self.parent_block(op) {
            self.forget_symbols(op);
            self.blocks[block.index()].ops.remove(&mut self.ops, op.index());
            self.touch(|m| m.block_op(block).filter(|_| m.first_op(block) == m.last_op(block)));
        }
        let block_of = |anchor| self.parent_block(anchor).expect("the anchor is in a block");
        let (block, next) = match point {
            OpPoint::Before(anchor) => (block_of(anchor), Link::to(anchor.index())),
            OpPoint::After(anchor) => (block_of(anchor), self.ops[anchor.index()].siblings.next),
            OpPoint::Start(block) => (block, self.blocks[block.index()].ops.first),
            OpPoint::End(block) => (block, Link::NONE),
            OpPoint::Detached => return,
        };
        if !self.regions(op).is_empty() {
            self.nesting.take();
        }
        self.link_op(op, block, next);
        self.touch(|_| [op]);
        self.record_symbols(op);
    }

    /// Links a detached op into `block`, before `next` or at the end.
    #[inline]
    pub(crate) fn link_op(&mut self, op: Op, block: Block, next: Link) {
        self.blocks[block.index()].ops.insert(block.index(), &mut self.ops, op.index(), next);
    }

    /// Erases an op and all that is inside it; an op that is already erased stays so.
    ///
    /// Its results may still have uses, so that dead cycles can go in any order, but those users
    /// must go too. An erased op keeps its name, results and attributes, and has no operands.
    pub fn erase_op(&mut self, op: Op) {
        let mut pending: SmallVec<[Op; 8]> = smallvec::smallvec![op];
        while let Some(op) = pending.pop() {
            self.move_op(op, OpPoint::Detached);
            self.set_operands(op, &[]);
            self.set_successors(op, &[]);
            self.ops[op.index()].siblings.parent = Link::ERASED;
            for index in 0..self.regions(op).len() {
                while let Some(block) = self.entry_block(self.regions(op)[index]) {
                    pending.extend(self.ops(block));
                    self.retire_block(block);
                }
            }
        }
    }

    /// Replaces the uses of each result of `op` by the matching one of `values`, and erases `op`.
    pub fn replace_op(&mut self, op: Op, values: &[Value]) {
        assert_eq!(self.results(op).len(), values.len(), "one value for each result");
        for (index, &value) in values.iter().enumerate() {
            self.replace_all_uses(self.results(op)[index], value);
        }
        self.erase_op(op);
    }

    /// Turns an op into one of another name, keeping all else.
    pub fn rename_op(&mut self, op: Op, name: &str) {
        let kind = self.intern_op_kind(name);
        self.forget_tables();
        self.edit_header(op, |data| data.kind = kind);
    }

    /// Appends a result.
    pub fn add_result(&mut self, op: Op, ty: Type) -> Value {
        self.touch(|_| [op]);
        let value = self.add_value(ty, ValueDef::Result(op, self.ops[op.index()].results.len));
        self.definitions.push(&mut self.ops[op.index()].results, value);
        value
    }

    /// Keeps the results whose position `keep` accepts. The others must end up unused.
    pub fn retain_results(&mut self, op: Op, keep: impl FnMut(usize) -> bool) {
        self.touch(|_| [op]);
        let list = self.ops[op.index()].results;
        self.ops[op.index()].results =
            self.retain_definitions(list, keep, |i| ValueDef::Result(op, i));
    }

    pub(super) fn retain_definitions(
        &mut self,
        list: List,
        mut keep: impl FnMut(usize) -> bool,
        def: impl Fn(u32) -> ValueDef,
    ) -> List {
        let values = &mut self.definitions.items[list.range()];
        let mut len = 0;
        for index in (0..values.len()).filter(|&index| keep(index)) {
            values[len as usize] = values[index];
            self.values[values[index].index()].def = def(len);
            len += 1;
        }
        List { start: list.start, len }
    }

    /// Appends an empty region.
    pub fn add_region(&mut self, op: Op) -> Region {
        self.touch(|_| [op]);
        self.forget_tables();
        let region = Region::new(self.regions.len());
        let list = &mut self.ops[op.index()].regions;
        let parent = Link::to(op.index());
        self.regions.push(RegionData { parent, index: list.len, blocks: Children::NONE });
        self.op_regions.push(list, region);
        region
    }

    /// Adds a region that is not among those of `op` until [`list_regions`](Self::list_regions).
    pub(crate) fn add_unlisted_region(&mut self, op: Op) -> Region {
        self.forget_tables();
        self.regions.push(RegionData {
            parent: Link::to(op.index()),
            index: 0,
            blocks: Children::NONE,
        });
        Region::new(self.regions.len() - 1)
    }

    pub(crate) fn list_regions(&mut self, op: Op, regions: impl Iterator<Item = Region>) {
        self.forget_tables();
        let list = self.op_regions.add(regions);
        self.ops[op.index()].regions = list;
        for (index, region) in (0..).zip(self.op_regions.get(list)) {
            self.regions[region.index()].index = index;
        }
    }

    /// Changes the type of a value.
    pub fn set_value_type(&mut self, value: Value, ty: Type) {
        self.values[value.index()].ty = ty;
        self.touch(|m| m.defining_op(value).or_else(|| m.block_op(m.defining_block(value)?)));
        self.touch_users(value);
    }

    /// Gives `to` the source name and position of `from`.
    pub fn copy_value_name(&mut self, from: Value, to: Value) {
        let ValueData { offset, group_index, .. } = self.values[from.index()];
        let data = &mut self.values[to.index()];
        (data.offset, data.group_index) = (offset, group_index);
    }

    /// Replaces all properties by a dictionary.
    pub fn set_properties(&mut self, op: Op, properties: Attr) {
        self.edit_header(op, |data| data.properties = properties);
    }

    /// Replaces all discardable attributes by a dictionary.
    pub fn set_attributes(&mut self, op: Op, attributes: Attr) {
        self.edit_header(op, |data| data.attributes = attributes);
    }

    /// Changes the attribute `name` where it stands, or adds it as a property.
    pub fn set_attr(&mut self, op: Op, name: &str, value: Attr) {
        if self.entry(self.attributes(op), name).is_some() {
            return self.set_discardable_attr(op, name, value);
        }
        let properties = self.with_entry(self.properties(op), name, Some(value));
        self.set_properties(op, properties);
    }

    /// Changes or adds a discardable attribute.
    pub fn set_discardable_attr(&mut self, op: Op, name: &str, value: Attr) {
        let attributes = self.with_entry(self.attributes(op), name, Some(value));
        self.set_attributes(op, attributes);
    }

    /// Removes the property and the discardable attribute with this name, if there is one.
    pub fn remove_attr(&mut self, op: Op, name: &str) {
        let [properties, attributes] = [self.properties(op), self.attributes(op)]
            .map(|old| self.entry(old, name).map_or(old, |_| self.with_entry(old, name, None)));
        self.edit_header(op, |data| (data.properties, data.attributes) = (properties, attributes));
    }

    /// Sets or removes the `loc(...)` of an op.
    pub fn set_location(&mut self, op: Op, location: Option<Attr>) {
        self.ops[op.index()].origin.set_location(location);
    }

    /// Gives `to` the location and source position of `from`.
    pub fn copy_location(&mut self, from: Op, to: Op) {
        self.ops[to.index()].origin = self.ops[from.index()].origin;
    }

    /// Changes an op's name or attributes, on which the symbol caches depend.
    fn edit_header(&mut self, op: Op, edit: impl FnOnce(&mut OpData)) {
        self.forget_symbols(op);
        edit(&mut self.ops[op.index()]);
        self.touch_user(op);
        for index in 0..self.results(op).len() {
            self.touch_users(self.results(op)[index]);
        }
        self.record_symbols(op);
    }
}
