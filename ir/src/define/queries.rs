//! Looking at an op through its definition.

use std::ops::Range;

use regionflow_framework::RegionKind;

use super::{Blocks, OpDef, Traits};
use crate::{Attr, Ident, Module, Op, Region, Type, TypeKind, Value};

impl OpDef {
    /// Whether the parser and the printer reuse the work on one op for the next that looks like it.
    /// Only for a described op must hand-written syntax allow that: an affine map merges operands.
    #[inline]
    pub(crate) fn may_repeat(&self) -> bool {
        (self.loose || self.directives.is_empty() && self.custom_if.is_none())
            && self.regions.is_empty()
            && self.format.is_some()
    }

    /// Whether a description gives the op's parts, and nothing of what it does.
    pub(crate) fn has_only_syntax(&self) -> bool {
        self.has(Traits::KEEPS_FORM)
            && !self.has(Traits::SYMBOL_TABLE)
            && self.effects.is_none()
            && self.control.is_none()
            && self.meaning.is_none()
    }
}

/// # Definitions
impl Module {
    /// The definition of an op, unless it is unknown.
    #[inline]
    pub fn op_def(&self, op: Op) -> Option<&OpDef> {
        self.kinds[self.op_kind(op).index()].def.as_deref()
    }

    #[inline]
    pub(crate) fn attr_idents(&self, op: Op) -> &[Ident] {
        &self.kinds[self.op_kind(op).index()].attr_idents
    }

    /// The attribute at a position among those that the op's definition declares.
    #[inline]
    pub(crate) fn declared_attr(&self, op: Op, index: usize) -> Option<Attr> {
        let properties = Some(self.properties(op)).filter(|&each| each != Attr::EMPTY)?;
        let name = self.attr_idents(op)[index];
        self.entries(properties).iter().find(|entry| entry.name == name).map(|entry| entry.value)
    }

    /// The value that custom syntax leaves out of the attribute declared at a position.
    #[inline]
    pub(crate) fn default_attr(&self, op: Op, index: usize) -> Option<Attr> {
        self.kinds[self.op_kind(op).index()].attr_defaults[index]
    }

    /// Whether `value` says no more than the absence of the attribute declared at a position would.
    #[inline]
    pub(crate) fn is_default_attr(&self, op: Op, def: &OpDef, index: usize, value: Attr) -> bool {
        let rule = &def.attrs[index].1;
        rule.is_filled_in && self.default_attr(op, index) == Some(value)
            || rule.is_empty_set(self, value)
    }

    /// The default of the op's attribute `name`, and whether MLIR would have filled that in.
    pub(crate) fn named_default(&self, op: Op, name: &str) -> Option<(Attr, bool)> {
        let def = self.op_def(op)?;
        let index = def.attr_index(name)?;
        Some((self.default_attr(op, index)?, def.attrs[index].1.is_filled_in))
    }

    /// Whether `text` is that of `ty`, whatever alias it may have.
    pub(crate) fn is_written_as(&self, ty: Type, text: &str) -> bool {
        match self.type_kind(ty) {
            TypeKind::Opaque(opaque) => *opaque.text == *text,
            _ => self.type_text_without_aliases(ty) == text,
        }
    }

    /// Whether the file has this op, and others of its dialect, in custom syntax.
    #[inline]
    pub(crate) fn came_in_custom_form(&self, op: Op) -> bool {
        let dialect = || self.op_name(op).split('.').next();
        !self.came_in_generic_form(op)
            && self.custom_dialects.iter().any(|each| Some(&**each) == dialect())
    }

    #[inline]
    pub(crate) fn came_in_generic_form(&self, op: Op) -> bool {
        self.ops[op.index()].origin.is_generic()
    }

    /// Whether the op is known to have all of `traits`.
    #[inline]
    pub fn has_traits(&self, op: Op, traits: Traits) -> bool {
        self.op_def(op).is_some_and(|def| def.has(traits))
    }

    /// The operands or results that the op's definition calls `name`.
    ///
    /// # Panics
    /// If the definition has no such group.
    pub fn group(&self, op: Op, name: &str) -> &[Value] {
        let def = self.op_def(op).expect("the op is defined");
        def.group_values(self, op, def.value_group(name))
    }

    /// The positions of the operands that the op's definition calls `name`.
    ///
    /// # Panics
    /// If the definition has no such group.
    pub fn operand_range(&self, op: Op, name: &str) -> Range<usize> {
        let def = self.op_def(op).expect("the op is defined");
        def.operand_range(self, op, def.value_group(name))
    }

    /// Whether a region runs its ops in order. The only block of an unknown op's region may not.
    pub fn region_kind(&self, region: Region) -> RegionKind {
        let is_graph = match self.op_def(self.region_op(region)) {
            Some(def) if def.has(Traits::GRAPH_REGIONS) => true,
            Some(def) if def.has(Traits::ORDERED_REGIONS) => false,
            Some(def) if !def.loose || def.control.is_some() => false,
            _ => self.entry_block(region) == self.last_block(region),
        };
        if is_graph { RegionKind::Graph } else { RegionKind::Ssa }
    }

    /// Whether a region is known to allow more than one block.
    pub fn allows_many_blocks(&self, region: Region) -> bool {
        let declared = self.op_def(self.region_op(region)).filter(|def| !def.loose);
        match declared {
            Some(def) => {
                !def.has(Traits::GRAPH_REGIONS)
                    && def.region_rule(self.region_index(region)).blocks == Blocks::Any
            }
            None => self.entry_block(region) != self.last_block(region),
        }
    }
}
