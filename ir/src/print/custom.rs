//! Custom syntax: following an op's format.

use smallvec::SmallVec;

use super::{EntryArguments, Printer};
use crate::define::format::{Element, Step};
use crate::define::{AttrSyntax, OpDef, group_range};
use crate::{Attr, NamedAttr, Op};

/// The attributes of an op.
impl<'a> Printer<'a> {
    /// Writes a space and the attributes that the op's format does not spell, if there are any.
    #[inline]
    pub fn attr_dict(&mut self, op: Op) {
        self.unspelled_attrs(op, " ");
    }

    /// As [`attr_dict`](Self::attr_dict), after the word `attributes`.
    pub fn attr_dict_with_keyword(&mut self, op: Op) {
        self.unspelled_attrs(op, " attributes ");
    }

    #[inline]
    fn unspelled_attrs(&mut self, op: Op, prefix: &str) {
        let module = self.module;
        if module.properties(op) == Attr::EMPTY && module.attributes(op) == Attr::EMPTY {
            return;
        }
        let Some(def) = module.op_def(op) else { return };
        let mut entries =
            SmallVec::<[NamedAttr; 8]>::from_slice(module.entries(module.attributes(op)));
        for (index, (_, rule)) in def.attrs.iter().enumerate() {
            if def.spelled_attrs & 1 << index == 0
                && let Some(value) = module.declared_attr(op, index)
                && !rule.is_default(module, value)
            {
                entries.push(NamedAttr { name: module.attr_idents(op)[index], value });
            }
        }
        if !entries.is_empty() {
            entries.sort_by_key(|entry| module.ident_text(entry.name));
            self.text(prefix);
            self.entries(&entries);
        }
    }

    /// The definition of `op`, if its custom syntax is wanted and loses nothing.
    #[inline]
    pub(super) fn custom_syntax(&self, op: Op) -> Option<&'a OpDef> {
        let module = self.module;
        let def = module.op_def(op).filter(|def| !self.options.generic && def.format.is_some())?;
        let is_declared = |entry: &NamedAttr| module.attr_idents(op).contains(&entry.name);
        let properties = module.properties(op);
        let complete =
            properties == Attr::EMPTY || module.entries(properties).iter().all(is_declared);
        (complete && def.custom_if.is_none_or(|test| test(module, op))).then_some(def)
    }

    pub(super) fn custom_op(&mut self, op: Op, def: &OpDef, default_dialect: Option<&str>) {
        let short =
            default_dialect.and_then(|dialect| def.name.strip_prefix(dialect)?.strip_prefix('.'));
        self.text(short.filter(|short| !short.contains('.')).unwrap_or(&def.name));
        self.steps(op, def, def.format.as_deref().unwrap_or_default());
    }

    fn steps(&mut self, op: Op, def: &OpDef, steps: &[Step]) {
        for step in steps {
            if !step.space_before {
                self.element(op, def, &step.element);
                continue;
            }
            self.out.push(' ');
            let before = self.written();
            self.element(op, def, &step.element);
            if self.written() == before {
                self.out.pop();
            }
        }
    }

    fn element(&mut self, op: Op, def: &OpDef, element: &Element) {
        let module = self.module;
        match element {
            Element::Keyword(text) | Element::Punctuation(text) => match text.as_bytes() {
                &[byte @ ..0x80] => self.out.push(byte.into()),
                _ => self.text(text),
            },
            Element::Space => self.text(" "),
            Element::Newline => self.newline(),
            Element::Operands(group) => self.values(def.group_values(module, op, *group)),
            Element::Types(group) => self.value_types(def.group_values(module, op, *group)),
            Element::FunctionalType => {
                self.functional_type(module.operands(op), module.results(op))
            }
            Element::Attr(index) => self.declared_attr(op, def, *index),
            Element::Regions(group) => {
                self.separated(def.group_regions(module, op, *group), |printer, &region| {
                    printer.region(region, EntryArguments::InLabel);
                });
            }
            Element::Successor(group) => {
                let blocks = module.successors(op);
                let blocks = blocks.get(group_range(&def.successors, *group, blocks.len()));
                self.separated(blocks.unwrap_or_default(), |printer, &block| {
                    printer.successor(block)
                });
            }
            Element::AttrDict => self.attr_dict(op),
            Element::AttrDictWithKeyword => self.attr_dict_with_keyword(op),
            Element::Optional { steps, anchor } => {
                if self.is_present(op, def, &steps[*anchor].element) {
                    self.steps(op, def, steps);
                }
            }
            Element::Custom(directive, names) => (directive.print)(self, op, names),
        }
    }

    #[inline]
    fn is_present(&self, op: Op, def: &OpDef, anchor: &Element) -> bool {
        let module = self.module;
        match *anchor {
            Element::Operands(group) | Element::Types(group) => {
                !def.group_values(module, op, group).is_empty()
            }
            Element::Attr(index) => module
                .declared_attr(op, index)
                .is_some_and(|attr| !def.attrs[index].1.is_default(module, attr)),
            Element::Regions(group) => {
                let mut regions = def.group_regions(module, op, group).iter();
                regions.any(|&region| module.entry_block(region).is_some())
            }
            _ => true,
        }
    }

    fn declared_attr(&mut self, op: Op, def: &OpDef, index: usize) {
        let (module, rule) = (self.module, &def.attrs[index].1);
        let Some(attr) = module.declared_attr(op, index) else { return };
        match rule.syntax {
            AttrSyntax::Unit => {}
            AttrSyntax::Full => self.attr(attr),
            AttrSyntax::String | AttrSyntax::Int(_) => self.scalar(attr),
            AttrSyntax::SymbolName => self.symbol_name(attr),
            AttrSyntax::IntArray(_) => {
                let numbers = module.as_int_array(attr).unwrap_or_default();
                self.delimited("[", "]", numbers, |printer, &number| printer.integer(number));
            }
            AttrSyntax::Keyword(..) | AttrSyntax::DialectKeyword(..) => {
                self.text(rule.keyword_of(module, attr).unwrap_or_default());
            }
            AttrSyntax::Flags { prefix, .. } => {
                let body =
                    module.as_opaque(attr).and_then(|opaque| opaque.text.strip_prefix(prefix));
                self.text(body.unwrap_or_default());
            }
        }
    }
}
