//! Symbols: ops with a `sym_name`, and references to them.

use std::sync::OnceLock;

use regionflow_framework::{Block, Callers, Op};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Module;
use crate::context::Part;
use crate::define::Traits;
use crate::{Attr, Type};

type Definitions = FxHashMap<(Block, Attr), SmallVec<[Op; 2]>>;

/// What is cached about symbols.
#[derive(Clone, Default)]
pub(crate) struct Symbols {
    /// The ops of each block with each name. Built by the first lookup, and then kept up to date.
    definitions: OnceLock<Definitions>,
    /// Built by the first query, and then kept up to date.
    mentions: OnceLock<Mentions>,
}

impl Symbols {
    /// Called when a type that names a symbol is made, or when ops may describe themselves anew.
    pub(crate) fn forget_mentions(&mut self) {
        self.mentions.take();
    }
}

/// All references to symbols but those that calls make to their callees.
#[derive(Clone, Default)]
struct Mentions {
    /// The attributes through which each op names symbols.
    by_op: FxHashMap<Op, SmallVec<[Attr; 2]>>,
    /// How many ops and counted parts hold each part directly. Sharing a large one costs nothing.
    holders: FxHashMap<Part, u32>,
    /// How many counted references hold each name.
    names: FxHashMap<Attr, u32>,
}

impl Mentions {
    /// Those in all types, and in the ops that `counts` accepts.
    fn by(module: &Module, counts: impl Fn(Op) -> bool) -> Self {
        let mut mentions = Self::default();
        let types = (0..module.context.types.len() as u32).map(|index| Part::Type(Type(index)));
        mentions.count(module, types, 1);
        let ops = (0..module.ops.len()).map(Op::new).filter(|&op| module.mentions_symbols(op));
        ops.filter(|&op| !module.is_erased(op) && counts(op))
            .for_each(|op| mentions.add(module, op));
        mentions
    }

    /// Whether any is of the name of the symbol that `op` defines.
    fn include(&self, module: &Module, op: Op) -> bool {
        let count = module.symbol_name_attr(op).and_then(|name| self.names.get(&name));
        count.is_some_and(|&count| count > 0)
    }

    fn add(&mut self, module: &Module, op: Op) {
        let attrs = module.mentions(op);
        if !attrs.is_empty() {
            self.remove(module, op);
            self.count(module, attrs.iter().map(|&attr| Part::Attr(attr)), 1);
            self.by_op.insert(op, attrs);
        }
    }

    fn remove(&mut self, module: &Module, op: Op) {
        self.by_op.remove(&op).into_iter().for_each(|attrs| {
            self.count(module, attrs.into_iter().map(Part::Attr), -1);
        });
    }

    /// Adds or takes away one holder of each of `parts`.
    fn count(&mut self, module: &Module, parts: impl Iterator<Item = Part>, change: i32) {
        let crosses_zero = |count: &mut u32| {
            let before = std::mem::replace(count, count.saturating_add_signed(change));
            before == 0 || *count == 0
        };
        let mut pending: Vec<_> = parts.collect();
        while let Some(whole) = pending.pop() {
            if !module.context.summary(whole).names_symbols
                || !crosses_zero(self.holders.entry(whole).or_default())
            {
                continue;
            }
            module.for_each_part(whole, |part| pending.push(part));
            if let Part::Attr(attr) = whole {
                for &name in module.as_symbol_ref(attr).unwrap_or_default() {
                    crosses_zero(self.names.entry(name).or_default());
                }
            }
        }
    }
}

/// # Symbols
impl Module {
    /// The `sym_name` of an op, a string attribute.
    #[inline]
    pub fn symbol_name_attr(&self, op: Op) -> Option<Attr> {
        let defines = |attr| self.context.summary(Part::Attr(attr)).defines_symbol;
        if !defines(self.properties(op)) && !defines(self.attributes(op)) {
            return None;
        }
        self.attr(op, "sym_name").filter(|&name| self.as_bytes(name).is_some())
    }

    /// The `sym_name` of an op, if it has one in UTF-8.
    pub fn symbol_name(&self, op: Op) -> Option<&str> {
        self.as_str(self.symbol_name_attr(op)?)
    }

    /// The op directly inside `table` with the `sym_name` `name`.
    pub fn find_symbol(&self, table: Op, name: &str) -> Option<Op> {
        let name = crate::AttrKind::String(name.as_bytes().into(), None);
        self.symbol_in(table, Attr(self.context.attrs.get_index_of(&name)? as u32))
    }

    /// The op that the symbol reference `reference` names, as seen from `user`.
    ///
    /// The search ends at the nearest symbol table. An unknown op with one region counts as one if
    /// it has the name.
    pub fn resolve_symbol(&self, user: Op, reference: Attr) -> Option<Op> {
        let (&first, nested) = self.as_symbol_ref(reference)?.split_first()?;
        let mut next = match user == self.root {
            true => Some(user).filter(|&root| self.may_be_symbol_table(root)),
            false => self.table_around(user),
        };
        while let Some(table) = next {
            if let Some(found) = self.symbol_in(table, first) {
                return nested.iter().try_fold(found, |table, &name| self.symbol_in(table, name));
            }
            if self.has_traits(table, Traits::SYMBOL_TABLE) {
                break;
            }
            next = self.table_around(table);
        }
        None
    }

    /// Whether anything but a described call names the symbol that `op` defines, or another of
    /// the same name. Every type that the module has ever held counts, and so does whatever an
    /// [excerpt](Self::is_excerpt) leaves out.
    pub fn is_address_taken(&self, op: Op) -> bool {
        if self.is_excerpt() {
            return true;
        }
        self.symbols.mentions.get_or_init(|| Mentions::by(self, |_| true)).include(self, op)
    }

    /// As [`is_address_taken`](Self::is_address_taken), but without the ops that name just one
    /// symbol and are `excused`.
    pub(crate) fn is_named_by_others(&self, excused: impl Fn(Op) -> bool) -> impl Fn(Op) -> bool {
        let names_one = |op| {
            let entries = [self.properties(op), self.attributes(op)].map(|all| self.entries(all));
            let mut naming =
                entries.into_iter().flatten().filter(|it| self.names_symbols(it.value));
            naming.next().is_some_and(|it| self.as_symbol_ref(it.value).is_some())
                && naming.next().is_none()
        };
        let mentions = Mentions::by(self, |op| !(names_one(op) && excused(op)));
        move |op| self.is_excerpt() || mentions.include(self, op)
    }

    /// Who may call the function that `op` defines, by its `sym_visibility` and its uses.
    pub fn symbol_callers(&self, op: Op) -> Callers {
        let is_hidden = match self.attr(op, "sym_visibility").and_then(|each| self.as_str(each)) {
            Some("private") => true,
            // Nothing outside can name a path into a module that has no name.
            Some("nested") => self.symbol_name_attr(self.root).is_none(),
            _ => false,
        };
        // MLIR lowers a C interface to a wrapper that anyone may call.
        let is_hidden = is_hidden && self.attr(op, "llvm.emit_c_interface").is_none();
        if is_hidden && !self.is_address_taken(op) { Callers::Known } else { Callers::Unknown }
    }

    #[inline]
    fn mentions_symbols(&self, op: Op) -> bool {
        self.names_symbols(self.properties(op)) || self.names_symbols(self.attributes(op))
    }

    /// The attributes of an op that name symbols, but for its callee.
    fn mentions(&self, op: Op) -> SmallVec<[Attr; 2]> {
        let whole = [self.properties(op), self.attributes(op)];
        let def = self.op_def(op).filter(|def| {
            def.hides_callee.is_none_or(|test| !test(self, op)) && self.has_index_width_in_force(op)
        });
        let Some(callee) = def.and_then(|def| def.callee_attr.as_deref()) else {
            return whole.into();
        };
        let entries = whole.into_iter().flat_map(|dictionary| self.entries(dictionary));
        let naming = entries.filter(|entry| self.names_symbols(entry.value));
        naming
            .filter(|entry| self.ident_text(entry.name) != callee)
            .map(|entry| entry.value)
            .collect()
    }

    fn update_mentions(&mut self, op: Op, update: fn(&mut Mentions, &Self, Op)) {
        if self.mentions_symbols(op)
            && let Some(mut mentions) = self.symbols.mentions.take()
        {
            update(&mut mentions, self, op);
            self.symbols.mentions = mentions.into();
        }
    }

    fn symbol_in(&self, table: Op, name: Attr) -> Option<Op> {
        let definitions = self.symbols.definitions.get_or_init(|| {
            let mut definitions = Definitions::default();
            for op in (0..self.ops.len()).map(Op::new) {
                if let Some(key) = self.symbol_key(op) {
                    definitions.entry(key).or_default().push(op);
                }
            }
            definitions
        });
        let block = self.entry_block(*self.regions(table).first()?)?;
        definitions.get(&(block, name))?.first().copied()
    }

    fn symbol_key(&self, op: Op) -> Option<(Block, Attr)> {
        let name = self.symbol_name_attr(op)?;
        Some((self.parent_block(op)?, name))
    }

    /// Called before an op leaves its block or changes its attributes.
    pub(super) fn forget_symbols(&mut self, op: Op) {
        self.update_mentions(op, Mentions::remove);
        if let Some(key) = self.symbol_key(op)
            && let Some(ops) = self.symbols.definitions.get_mut().and_then(|map| map.get_mut(&key))
        {
            ops.retain(|each| *each != op);
        }
    }

    /// Called after an op has entered a block or changed its attributes.
    pub(super) fn record_symbols(&mut self, op: Op) {
        self.update_mentions(op, Mentions::add);
        if let Some(key) = self.symbol_key(op)
            && let Some(definitions) = self.symbols.definitions.get_mut()
        {
            definitions.entry(key).or_default().push(op);
        }
    }
}
