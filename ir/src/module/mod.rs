//! The storage of ops, regions, blocks and values.
//!
//! Each kind of entity is one vector of small records, indexed by its handle. Ops in a block and
//! blocks in a region are linked lists through those records; operands, results, successors and
//! regions are lists in shared pools. A handle is never reused, so one that outlives its entity
//! stays harmless.

mod blocks;
mod caches;
mod changes;
mod clone;
mod merge;
mod operands;
mod ops;
mod origin;
mod pool;
mod read;
mod symbols;
mod tables;
mod uses;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use indexmap::IndexSet;
use regionflow_framework::{Block, Op, Region, Value};
use rustc_hash::{FxBuildHasher, FxHashMap};

pub use blocks::BlockPoint;
pub(crate) use caches::Memo;
pub use clone::Mapping;
pub(crate) use operands::SEGMENT_SIZES;
pub use ops::{NewOp, OpPoint};
pub(crate) use origin::Origin;
pub(crate) use pool::{List, Pool};
pub use read::{Ops, Preorder, ValueDef, ValueName};
pub use uses::Use;

use crate::context::{Aliases, Context};
use crate::define::{Dialects, OpDef, TypeRule};
use crate::program::{DenseBounds, IndexWidths};
use crate::{Attr, Ident, SourceFile, Type};

/// A whole program: a `builtin.module` op with all that is inside it, and its types and attributes.
///
/// Handles ([`Op`], [`Block`], [`Region`], [`Value`], [`Type`], [`Attr`]) belong to one module and
/// to its clones. Edits do not check that the IR stays valid; the verifier does.
///
/// | To | See the methods for |
/// |---|---|
/// | Get a module | [reading text](#reading-text), [an empty module](#an-empty-module) |
/// | Look at it | [nesting and order](#nesting-and-order), [ops and values](#ops-and-values), [uses](#uses), [symbols](#symbols), [control flow between blocks](#control-flow-between-blocks), [places in the source](#places-in-the-source) |
/// | Ask what an op is | [definitions](#definitions), [other forms](#other-forms-of-an-op), [constants](#constants), [what the solvers see](#what-the-solvers-see), [the width of `index`](#the-width-of-index) |
/// | Work with types | [types](#types), [comparing types](#comparing-types), [rules for types](#rules-for-types), [interning](#interning) |
/// | Work with attributes | [reading attributes](#reading-attributes), [making attributes](#making-attributes), [dense elements](#dense-elements) |
/// | Change it | [editing ops](#editing-ops), [editing operands and successors](#editing-operands-and-successors), [editing blocks and regions](#editing-blocks-and-regions), [cloning](#cloning), [tracking changes](#tracking-changes) |
/// | Check and show it | [verifying](#verifying), [errors](#errors), [printing](#printing), [listings with facts](#listings-with-facts) |
///
/// ```
/// use regionflow_ir::{Module, NewOp, OpPoint, Type};
///
/// let mut module = Module::new();
/// let end = OpPoint::End(module.body());
/// let seven = module.i64_attr(Type::I32, 7);
/// let constant = NewOp::new("arith.constant").results(&[Type::I32]);
/// let constant = module.create_op(end, constant.properties(&[("value", seven)]));
/// let value = module.results(constant)[0];
/// let sum = NewOp::new("arith.addi").results(&[Type::I32]);
/// let sum = module.create_op(end, sum.operands(&[value, value]));
/// assert!(module.uses(value).all(|each| each.op == sum));
/// ```
#[derive(Clone)]
pub struct Module {
    pub(crate) context: Context,
    pub(crate) source: SourceFile,
    pub(crate) dump_origin: crate::dump::DumpOrigin,
    pub(crate) root: Op,
    pub(crate) index_widths: IndexWidths,
    pub(crate) op_names: IndexSet<Box<str>, FxBuildHasher>,
    /// One for each of `op_names`.
    pub(crate) kinds: Vec<KindData>,
    pub(crate) dialects: Dialects,
    /// The dialects of which the source has ops in custom syntax.
    pub(crate) custom_dialects: Vec<Box<str>>,
    pub(crate) aliases: Aliases,
    /// Where each `{-# ... #-}` stands in the source.
    pub(crate) resources: Vec<Range<usize>>,

    pub(crate) ops: Vec<OpData>,
    pub(crate) blocks: Vec<BlockData>,
    pub(crate) regions: Vec<RegionData>,
    pub(crate) values: Vec<ValueData>,
    pub(crate) operands: Pool<Value>,
    pub(crate) successors: Pool<Block>,
    /// The results of ops and the arguments of blocks.
    pub(crate) definitions: Pool<Value>,
    pub(crate) op_regions: Pool<Region>,
    pub(crate) argument_locations: FxHashMap<Value, Attr>,

    /// Built by the first query, and kept up to date from then on.
    uses: uses::UseLists,
    pub(crate) symbols: symbols::Symbols,
    shortcuts: tables::Shortcuts,
    pub(crate) dense_bounds: DenseBounds,
    /// A bound on how deeply regions nest. An edit that may break it drops it.
    pub(crate) nesting: OnceLock<u32>,
    /// Whether any of `kinds` speaks of undef.
    pub(crate) knows_undef: bool,
    pub(crate) assumptions: Vec<crate::Assumption>,
    caches: caches::Caches,
    /// `None` unless changes are being tracked.
    touched: Option<Vec<Op>>,
}

/// The interned name of an op. [`Module::op_name`] gives the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct OpKind(pub(crate) u32);

impl OpKind {
    /// A small number that is unique in the module, for side tables.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone)]
pub(crate) struct KindData {
    pub(crate) def: Option<Arc<OpDef>>,
    /// The names of the attributes that `def` declares, in its order.
    pub(crate) attr_idents: Box<[Ident]>,
    pub(crate) attr_defaults: Box<[Option<Attr>]>,
    /// For each group of operands or results of `def`, the type that its rule writes out.
    pub(crate) written_types: Box<[Option<Type>]>,
    pub(crate) quoted_name: Box<str>,
}

/// An optional index or source offset in four bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link(u32);

impl Link {
    pub(crate) const NONE: Self = Self(u32::MAX);
    /// The parent of an entity that was erased.
    pub(crate) const ERASED: Self = Self(u32::MAX - 1);

    #[inline]
    pub(crate) fn to(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline]
    pub(crate) fn get(self) -> Option<usize> {
        (self.0 < Self::ERASED.0).then_some(self.0 as usize)
    }
}

/// An entity's place in its parent's list.
#[derive(Clone, Copy)]
pub(crate) struct Siblings {
    pub(crate) parent: Link,
    pub(crate) previous: Link,
    pub(crate) next: Link,
}

impl Siblings {
    pub(crate) const DETACHED: Self =
        Self { parent: Link::NONE, previous: Link::NONE, next: Link::NONE };
}

/// The ends of a list of [`Siblings`].
#[derive(Clone, Copy)]
pub(crate) struct Children {
    pub(crate) first: Link,
    pub(crate) last: Link,
}

impl Children {
    const NONE: Self = Self { first: Link::NONE, last: Link::NONE };

    /// Links `child` into this list of `parent`, before `next` or at the end.
    #[inline]
    fn insert<T: Linked>(&mut self, parent: usize, nodes: &mut [T], child: usize, next: Link) {
        let link = Link::to(child);
        let after = next.get().map_or(&mut self.last, |next| &mut nodes[next].siblings().previous);
        let previous = std::mem::replace(after, link);
        *previous.get().map_or(&mut self.first, |previous| &mut nodes[previous].siblings().next) =
            link;
        *nodes[child].siblings() = Siblings { parent: Link::to(parent), previous, next };
    }

    fn remove<T: Linked>(&mut self, nodes: &mut [T], child: usize) {
        let Siblings { previous, next, .. } =
            std::mem::replace(nodes[child].siblings(), Siblings::DETACHED);
        *previous.get().map_or(&mut self.first, |previous| &mut nodes[previous].siblings().next) =
            next;
        *next.get().map_or(&mut self.last, |next| &mut nodes[next].siblings().previous) = previous;
    }
}

trait Linked {
    fn siblings(&mut self) -> &mut Siblings;
}

#[derive(Clone, Copy)]
pub(crate) struct OpData {
    pub(crate) kind: OpKind,
    pub(crate) siblings: Siblings,
    pub(crate) operands: List,
    pub(crate) results: List,
    pub(crate) successors: List,
    pub(crate) regions: List,
    pub(crate) properties: Attr,
    pub(crate) attributes: Attr,
    pub(crate) origin: Origin,
}

#[derive(Clone, Copy)]
pub(crate) struct BlockData {
    pub(crate) siblings: Siblings,
    pub(crate) ops: Children,
    pub(crate) arguments: List,
    /// Where the label's `^` stands in the source.
    pub(crate) offset: Link,
}

#[derive(Clone, Copy)]
pub(crate) struct RegionData {
    pub(crate) parent: Link,
    /// The position among the parent's regions.
    pub(crate) index: u32,
    pub(crate) blocks: Children,
}

#[derive(Clone, Copy)]
pub(crate) struct ValueData {
    pub(crate) ty: Type,
    pub(crate) def: ValueDef,
    /// Where the `%` of the definition stands in the source.
    pub(crate) offset: Link,
    /// The number after `#`, for a member of a result group.
    pub(crate) group_index: Link,
}

impl Linked for OpData {
    fn siblings(&mut self) -> &mut Siblings {
        &mut self.siblings
    }
}

impl Linked for BlockData {
    fn siblings(&mut self) -> &mut Siblings {
        &mut self.siblings
    }
}

impl Default for Module {
    fn default() -> Self {
        Self::new()
    }
}

/// # An empty module
impl Module {
    /// A module with an empty body.
    pub fn new() -> Self {
        Self::with_dialects(Dialects::builtin())
    }

    /// A module with an empty body that knows the ops of `dialects`.
    pub fn with_dialects(dialects: Dialects) -> Self {
        let mut module = Self {
            context: Context::default(),
            source: SourceFile::default(),
            dump_origin: Default::default(),
            root: Op::new(0),
            index_widths: IndexWidths::default(),
            op_names: IndexSet::default(),
            kinds: Vec::new(),
            dialects,
            custom_dialects: Vec::new(),
            aliases: Aliases::default(),
            resources: Vec::new(),
            ops: Vec::new(),
            blocks: Vec::new(),
            regions: Vec::new(),
            values: Vec::new(),
            operands: Pool::default(),
            successors: Pool::default(),
            definitions: Pool::default(),
            op_regions: Pool::default(),
            argument_locations: FxHashMap::default(),
            uses: uses::UseLists::default(),
            symbols: symbols::Symbols::default(),
            shortcuts: tables::Shortcuts::default(),
            dense_bounds: DenseBounds::default(),
            nesting: OnceLock::new(),
            knows_undef: false,
            assumptions: Vec::new(),
            caches: caches::Caches::default(),
            touched: None,
        };
        module.root = module.create_op(OpPoint::Detached, NewOp::new("builtin.module").regions(1));
        module.create_block(BlockPoint::End(module.regions(module.root)[0]), &[]);
        module
    }

    /// The interned form of an op name.
    pub fn intern_op_kind(&mut self, name: &str) -> OpKind {
        if let Some(index) = self.op_names.get_index_of(name) {
            return OpKind(index as u32);
        }
        let def = self.dialects.shared_op(name).cloned();
        self.knows_undef |= def.as_ref().is_some_and(|def| def.undef.is_some());
        let attr_idents =
            def.iter().flat_map(|def| &def.attrs).map(|(name, _)| self.ident(name)).collect();
        let defaults = def.iter().flat_map(|def| &def.attrs).map(|(_, rule)| rule.default);
        let attr_defaults = defaults.map(|text| self.attr_from_text(text?)).collect();
        let written_types = def.iter().flat_map(|def| &def.values).map(|group| match group.rule {
            TypeRule::Written(text) => self.type_from_text(text),
            _ => None,
        });
        let written_types = written_types.collect();
        let mut quoted_name = String::new();
        crate::print::quote(&mut quoted_name, name.as_bytes());
        self.kinds.push(KindData {
            def,
            attr_idents,
            attr_defaults,
            written_types,
            quoted_name: quoted_name.into(),
        });
        OpKind(self.op_names.insert_full(name.into()).0 as u32)
    }

    /// The dialects whose ops the module knows.
    pub fn dialects(&self) -> &Dialects {
        &self.dialects
    }
}
