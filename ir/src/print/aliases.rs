//! The aliases of the source. They are kept, since the text of a dialect's attribute may name them.

use rustc_hash::FxHashMap;

use super::Printer;
use crate::context::Part;
use crate::module::Link;
use crate::{AttrKind, Module};

/// For each type and attribute, whether the text to come may hold it.
struct Used {
    types: Vec<bool>,
    attrs: Vec<bool>,
}

impl Used {
    fn find(module: &Module, locations: bool) -> Self {
        let context = &module.context;
        let mut used = Self {
            types: vec![false; context.types.len()],
            attrs: vec![false; context.attrs.len()],
        };
        let mut pending = Vec::new();
        let mut visit = |part| {
            if !std::mem::replace(used.flag(part), true) {
                pending.push(part);
            }
        };
        for data in module.ops.iter().filter(|data| data.siblings.parent != Link::ERASED) {
            visit(Part::Attr(data.properties));
            visit(Part::Attr(data.attributes));
            if let Some(location) = data.origin.location().filter(|_| locations) {
                visit(Part::Attr(location));
            }
        }
        module.values.iter().for_each(|data| visit(Part::Type(data.ty)));
        if locations {
            module.argument_locations.values().for_each(|&location| visit(Part::Attr(location)));
        }
        while let Some(whole) = pending.pop() {
            module.for_each_part(whole, |part| {
                if !std::mem::replace(used.flag(part), true) {
                    pending.push(part);
                }
            });
        }
        used
    }

    fn flag(&mut self, part: Part) -> &mut bool {
        match part {
            Part::Type(ty) => &mut self.types[ty.index()],
            Part::Attr(attr) => &mut self.attrs[attr.index()],
        }
    }
}

impl Module {
    /// The text after the `=` of the alias `name`.
    pub(crate) fn alias_text(&self, name: &str) -> Option<String> {
        let (index, part) = self.aliases.find(name)?;
        Some(self.fragment(|printer| printer.aliased(index, part)))
    }
}

impl Printer<'_> {
    pub(super) fn alias_definitions(&mut self) {
        let module = self.module;
        if module.aliases.is_empty() {
            return;
        }
        let mut used = Used::find(module, self.options.locations);
        if self.options.generic && !self.options.source_names {
            self.new_names = super::renumber::new_names(module);
        }
        let old_names: FxHashMap<_, _> =
            self.new_names.iter().map(|(&old, &new)| (new, old)).collect();
        for (index, (name, part)) in module.aliases.iter().enumerate() {
            let moved = old_names.get(name).and_then(|old| module.aliases.find(old));
            let (index, part) = moved.unwrap_or((index, part));
            if !*used.flag(part) {
                continue;
            }
            self.text(name);
            self.text(" = ");
            self.aliased(index, part);
            self.newline();
            self.flush_if_full();
        }
        self.aliases_defined = usize::MAX;
        // Some of these texts were written before their aliases were defined.
        self.memo = super::Memo::default();
    }

    /// Writes what the alias at `index` stands for, with the aliases before it.
    fn aliased(&mut self, index: usize, part: Part) {
        self.aliases_defined = index;
        match part {
            Part::Type(ty) => self.spelled_type(ty),
            Part::Attr(attr) => self.attr(attr),
        }
    }

    /// Writes the alias of a type or attribute, if it has one and is more than a word or number.
    #[inline]
    pub(super) fn alias(&mut self, part: Part) -> bool {
        let Some((index, name)) = self.module.aliases.name_of(part) else { return false };
        let is_simple = match part {
            Part::Type(ty) => {
                self.module.int_width(ty).is_some() || self.module.as_float_type(ty).is_some()
            }
            Part::Attr(attr) => matches!(
                self.module.attr_kind(attr),
                AttrKind::Unit
                    | AttrKind::Integer(..)
                    | AttrKind::Float(..)
                    | AttrKind::SymbolRef(_)
            ),
        };
        let usable = !is_simple && index < self.aliases_defined;
        if usable {
            self.alias_name(name);
        }
        usable
    }
}
