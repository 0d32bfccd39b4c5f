//! Choosing an op's form: custom syntax is used only where it reads back as the same op.

use super::Printer;
use crate::define::format::{Element, Optional, Step, first_element};
use crate::define::{AttrSyntax, OpDef, Traits, items_in};
use crate::verify::check_declared;
use crate::{Attr, Module, NamedAttr, Op};

/// How an op's text may start, other than with a word.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Opening {
    /// The name of a result.
    Value,
    /// Its own name, in generic form.
    String,
}

impl<'a> Printer<'a> {
    /// The definition of `op`, if its custom syntax is wanted and loses nothing.
    #[inline]
    pub(super) fn custom_syntax(&mut self, op: Op) -> Option<&'a OpDef> {
        self.fitting_syntax(op).filter(|def| !def.loose || !self.would_take_from_next(op))
    }

    /// Whether the start of the next op would be read as an optional part of `op`. The next op may
    /// be in generic form for that same reason, so a run of such ops is followed, for a while.
    fn would_take_from_next(&mut self, mut op: Op) -> bool {
        const LONGEST_RUN: usize = 64;
        let module = self.module;
        for _ in 0..LONGEST_RUN {
            let Some(next) = module.next_op(op) else { return false };
            if !module.results(next).is_empty() {
                return module.may_go_on_with(op, Opening::Value);
            } else if !module.may_go_on_with(op, Opening::String) {
                return false;
            } else if self.fitting_syntax(next).is_none() {
                return true;
            }
            op = next;
        }
        true
    }

    /// As [`custom_syntax`](Self::custom_syntax), whatever follows the op.
    #[inline]
    fn fitting_syntax(&mut self, op: Op) -> Option<&'a OpDef> {
        let module = self.module;
        let def = module.op_def(op).filter(|_| !self.options.generic)?;
        let steps = def.format.as_deref()?;
        if def.has(Traits::KEEPS_FORM) && !module.came_in_custom_form(op) {
            return None;
        }
        let is_declared = |entry: &NamedAttr| module.attr_idents(op).contains(&entry.name);
        let properties = module.properties(op);
        let complete =
            properties == Attr::EMPTY || module.entries(properties).iter().all(is_declared);
        // The verifier has vouched for the parts of any other op.
        let fits = !def.loose
            || check_declared(module, op, def, self.memo.fitting.get_or_insert_default()).is_ok()
                && module.shows_all(op, def, steps);
        (complete && fits && def.custom_if.is_none_or(|test| test(module, op))).then_some(def)
    }
}

impl Module {
    /// The value that a format spells for the attribute declared at a position.
    #[inline]
    pub(super) fn attr_to_spell(&self, op: Op, def: &OpDef, index: usize) -> Option<Attr> {
        let default = || self.default_attr(op, index).filter(|_| def.attrs[index].1.is_filled_in);
        self.declared_attr(op, index).or_else(default)
    }

    /// The branch of an optional group that `op` takes, and the other.
    #[inline]
    pub(super) fn branches<'f>(
        &self,
        op: Op,
        def: &OpDef,
        group: &'f Optional,
    ) -> (&'f [Step], &'f [Step]) {
        match self.has_part(op, def, &group.anchor) == group.is_anchor_in_then {
            true => (&group.then, &group.otherwise),
            false => (&group.otherwise, &group.then),
        }
    }

    pub(super) fn has_any(&self, op: Op, def: &OpDef, steps: &[Step]) -> bool {
        steps.iter().any(|step| self.has_part(op, def, &step.element))
    }

    /// Whether `op` has something for `element` to spell, which would be lost without it.
    fn has_part(&self, op: Op, def: &OpDef, element: &Element) -> bool {
        let has_values = |groups| !def.values_in(self, op, groups).is_empty();
        match element {
            Element::Operands(groups) | Element::Types { groups, .. } => has_values(groups),
            Element::FunctionalType(inputs, results) => has_values(inputs) || has_values(results),
            &Element::Attr { index, .. } => self
                .declared_attr(op, index)
                .is_some_and(|attr| !self.is_default_attr(op, def, index, attr)),
            Element::Regions(groups) => {
                let mut regions = items_in(&def.regions, groups, self.regions(op)).iter();
                regions.any(|&region| self.entry_block(region).is_some())
            }
            Element::Successors(groups) => {
                !items_in(&def.successors, groups, self.successors(op)).is_empty()
            }
            Element::AttrDict | Element::AttrDictWithKeyword => self.attributes(op) != Attr::EMPTY,
            Element::Optional(group) => {
                self.has_any(op, def, &group.then) || self.has_any(op, def, &group.otherwise)
            }
            Element::Oilist(clauses) => clauses.iter().any(|each| self.has_any(op, def, each)),
            Element::Custom(custom) => custom.parts.iter().any(|part| self.has_part(op, def, part)),
            _ => false,
        }
    }

    /// Whether the branches taken hold only parts that `op` has, and the others none.
    fn shows_all(&self, op: Op, def: &OpDef, steps: &[Step]) -> bool {
        steps.iter().all(|step| match &step.element {
            attr @ Element::Attr { may_be_absent: true, .. } => !self.is_bare_word(op, def, attr),
            &Element::Attr { index, .. } => self.attr_to_spell(op, def, index).is_some(),
            Element::Optional(group) => {
                let (taken, skipped) = self.branches(op, def, group);
                // Types that go unsaid may be inferred, and a directive answers for itself.
                let is_lost = |step: &Step| match &step.element {
                    Element::Types { .. } | Element::Custom(_) => false,
                    element => self.has_part(op, def, element),
                };
                let is_announced = match first_element(taken) {
                    Some(first @ (Element::Operands(_) | Element::Regions(_))) => {
                        std::ptr::eq(taken, &*group.otherwise) || self.has_part(op, def, first)
                    }
                    Some(first) => {
                        std::ptr::eq(taken, &*group.otherwise) || !self.is_bare_word(op, def, first)
                    }
                    None => true,
                };
                is_announced && !skipped.iter().any(is_lost) && self.shows_all(op, def, taken)
            }
            Element::Oilist(clauses) => clauses
                .iter()
                .all(|each| !self.has_any(op, def, each) || self.shows_all(op, def, each)),
            _ => true,
        })
    }

    /// Whether `element` spells `#a<b c>` as `c`, which does not show that an attribute is there.
    fn is_bare_word(&self, op: Op, def: &OpDef, element: &Element) -> bool {
        let &Element::Attr { index, qualified: false, .. } = element else { return false };
        matches!(def.attrs[index].1.syntax, AttrSyntax::Stripped(_))
            && (self.attr_to_spell(op, def, index).and_then(|attr| self.as_opaque(attr)))
                .is_some_and(|opaque| !opaque.name().contains('.'))
    }

    /// Whether the custom syntax of a described op stops before an optional part that starts so.
    pub(super) fn may_go_on_with(&self, op: Op, opening: Opening) -> bool {
        let Some(def) = self.op_def(op).filter(|def| def.loose) else { return false };
        let steps = def.format.as_deref().unwrap_or_default();
        let takes = |element: &Element| match (element, opening) {
            (Element::Operands(groups), Opening::Value) => !groups.is_empty(),
            (Element::Attr { index, .. }, Opening::String) => {
                matches!(def.attrs[*index].1.syntax, AttrSyntax::String | AttrSyntax::Full)
            }
            _ => false,
        };
        self.ends_before(op, def, steps, &takes) == Some(true)
    }

    /// Whether an absent element that passes `test` follows the last thing that `steps` write.
    /// `None` if they write nothing, and have no such element.
    fn ends_before(
        &self,
        op: Op,
        def: &OpDef,
        steps: &[Step],
        test: &impl Fn(&Element) -> bool,
    ) -> Option<bool> {
        steps.iter().rev().find_map(|step| match &step.element {
            Element::Keyword(_) | Element::Punctuation(_) | Element::Custom(_) => Some(false),
            Element::Optional(group) => {
                let taken = self.branches(op, def, group).0;
                let is_skipped = first_element(&group.then).is_some_and(test);
                self.ends_before(op, def, taken, test).or(is_skipped.then_some(true))
            }
            Element::AttrDict | Element::AttrDictWithKeyword | Element::PropDict => {
                let is_unspelled = |index: usize| {
                    let attr = Element::Attr { index, qualified: false, may_be_absent: false };
                    !def.attrs[index].1.is_spelled && self.has_part(op, def, &attr)
                };
                (self.has_part(op, def, &step.element) || (0..def.attrs.len()).any(is_unspelled))
                    .then_some(false)
            }
            element if self.has_part(op, def, element) => Some(false),
            element => test(element).then_some(true),
        })
    }
}
