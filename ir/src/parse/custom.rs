//! Custom syntax: following an op's format, and what its directives use to build the op.

use smallvec::SmallVec;

use super::{Argument, Parser, ValueRef};
use crate::define::format::{Element, Step};
use crate::define::{Arity, AttrSyntax, Blocks, OpDef, RegionRule, Traits, TypeRule, group_range};
use crate::{Attr, BlockPoint, NamedAttr, NewOp, OpPoint, Region, Result, Type};

/// Building the op that is being read. Names are those of its definition.
impl<'a> Parser<'a> {
    /// Appends an operand to a group.
    pub fn add_operand(&mut self, group: &str, operand: ValueRef<'a>) {
        let group = self.def().value_group(group);
        self.op.groups[group].uses.push(operand);
    }

    /// Takes a value, and appends it to a group of operands.
    pub fn operand(&mut self, group: &str) -> Result<()> {
        self.value_ref().map(|operand| self.add_operand(group, operand))
    }

    /// Takes `open`, any number of values and `close`, appends them to a group, and counts them.
    pub fn operands(&mut self, group: &str, open: &str, close: &str) -> Result<usize> {
        let before = self.operand_count(group);
        self.delimited(open, close, |parser| parser.operand(group))?;
        Ok(self.operand_count(group) - before)
    }

    /// The number of operands in a group so far.
    pub fn operand_count(&self, group: &str) -> usize {
        self.op.groups[self.def().value_group(group)].uses.len()
    }

    /// Appends types to those of a group of operands or results whose rule does not determine them.
    pub fn add_types(&mut self, group: &str, types: &[Type]) {
        let group = self.def().value_group(group);
        self.op.groups[group].types.extend_from_slice(types);
    }

    /// The types that a group has been given so far.
    pub fn group_types(&self, group: &str) -> &[Type] {
        &self.op.groups[self.def().value_group(group)].types
    }

    /// Sets a declared attribute.
    pub fn set_attr(&mut self, name: &str, value: Attr) {
        self.set_attr_at(self.def().attr_index(name).expect("a declared attribute"), value);
    }

    /// Sets an attribute that is not declared. A later attribute dictionary replaces it.
    pub fn set_discardable_attr(&mut self, name: &str, value: Attr) {
        self.op.attributes = self.module.with_entry(self.op.attributes, name, Some(value));
    }

    /// Takes `^label`, and appends it to the successors.
    pub fn successor(&mut self) -> Result<()> {
        self.block_ref().map(|block| self.op.successors.push(block))
    }

    /// Takes `{ ... }` as the region `name`, whose first block has `arguments` if there are any.
    pub fn region(&mut self, name: &str, arguments: &[Argument<'a>]) -> Result<Region> {
        let group = self.def().regions.iter().position(|group| group.name == name);
        self.region_at(group.expect("a declared region"), arguments)
    }

    /// Takes the op's attribute dictionary, if one is next.
    #[inline]
    pub fn attr_dict(&mut self) -> Result<()> {
        if self.at("{") && !self.at("{-#") { self.present_attr_dict() } else { Ok(()) }
    }

    /// Takes `attributes` and the op's attribute dictionary, if they are next.
    pub fn attr_dict_with_keyword(&mut self) -> Result<()> {
        if self.eat_keyword("attributes") { self.present_attr_dict() } else { Ok(()) }
    }
}

impl<'a> Parser<'a> {
    #[inline]
    fn def(&self) -> &'a OpDef {
        self.op.def.expect("custom syntax has a definition")
    }

    #[inline]
    fn set_attr_at(&mut self, index: usize, value: Attr) {
        let name = self.module.attr_idents(self.op.op)[index];
        self.op.properties.push(NamedAttr { name, value });
    }

    fn present_attr_dict(&mut self) -> Result<()> {
        let dictionary = self.dictionary()?;
        self.op.attributes = self.take_inherent(dictionary);
        Ok(())
    }

    fn region_at(&mut self, group: usize, arguments: &[Argument<'a>]) -> Result<Region> {
        let region = self.region_body(arguments)?;
        self.op.regions.push((group, region));
        self.complete_region(region, self.def().regions[group].rule);
        Ok(region)
    }

    /// Adds the block and the terminator that custom syntax may leave out.
    #[inline(never)]
    fn complete_region(&mut self, region: Region, rule: RegionRule) {
        let module = &mut self.module;
        if module.entry_block(region).is_none()
            && (rule.blocks == Blocks::One || rule.implicit_terminator)
        {
            module.create_block(BlockPoint::End(region), &[]);
        }
        if let Some(name) = rule.terminator.filter(|_| rule.implicit_terminator)
            && let Some(block) = module.last_block(region)
            && module.last_op(block).is_none_or(|last| !module.has_traits(last, Traits::TERMINATOR))
        {
            let terminator =
                module.create_op(OpPoint::End(block), NewOp::new(name).located_at(self.op.op));
            let regions = self.dialects.op(name).map_or(&[][..], |def| &def.regions);
            for _ in regions.iter().filter(|group| group.arity == Arity::One) {
                let region = module.add_region(terminator);
                module.create_block(BlockPoint::End(region), &[]);
            }
        }
    }

    pub(super) fn custom_op(&mut self) -> Result<()> {
        let def = self.def();
        self.reset_groups(def.values.len());
        self.op.properties.clear();
        self.op.attributes = Attr::EMPTY;
        self.steps(def, def.format.as_deref().unwrap_or_default())?;
        self.finish_custom_op(def)
    }

    fn steps(&mut self, def: &'a OpDef, steps: &'a [Step]) -> Result<()> {
        for step in steps {
            match &step.element {
                Element::Keyword(keyword) => self.expect_keyword(keyword)?,
                Element::Punctuation(punctuation) => self.expect(punctuation)?,
                Element::Space | Element::Newline => {}
                Element::Operands(group) => self.operand_group(def, *group)?,
                Element::Types(group) => self.type_group(def, *group)?,
                Element::FunctionalType => self.functional_type(def)?,
                Element::Attr(index) => self.declared_attr(def, *index)?,
                Element::Regions(group) => self.region_group(def, *group)?,
                Element::Successor(_) => self.successor()?,
                Element::AttrDict => self.attr_dict()?,
                Element::AttrDictWithKeyword => self.attr_dict_with_keyword()?,
                Element::Optional { steps, .. } if self.starts(def, steps) => {
                    self.steps(def, steps)?
                }
                Element::Optional { .. } => {}
                Element::Custom(directive, names) => (directive.parse)(self, names)?,
            }
        }
        Ok(())
    }

    /// Whether the first of `steps` is next.
    #[inline]
    fn starts(&self, def: &OpDef, steps: &[Step]) -> bool {
        match steps.iter().map(|step| &step.element).find(|each| !matches!(each, Element::Space)) {
            Some(Element::Keyword(keyword)) => self.at_keyword(keyword),
            Some(Element::Punctuation(punctuation)) => self.at(punctuation),
            Some(Element::Operands(_)) => self.at("%"),
            Some(Element::Regions(_)) => self.at("{"),
            Some(Element::Attr(index)) => match def.attrs[*index].1.syntax {
                AttrSyntax::String => self.at("\""),
                AttrSyntax::SymbolName => self.at("@"),
                AttrSyntax::Int(_) => self.at_number(),
                AttrSyntax::IntArray(_) => self.at("["),
                AttrSyntax::Flags { .. } => self.at("<"),
                AttrSyntax::Keyword(_, words) | AttrSyntax::DialectKeyword(_, words) => {
                    words.contains(&self.peek_word())
                }
                AttrSyntax::Full | AttrSyntax::Unit => self.at("#") || self.at("@"),
            },
            _ => false,
        }
    }

    #[inline]
    fn operand_group(&mut self, def: &OpDef, group: usize) -> Result<()> {
        let one = |parser: &mut Self| {
            parser.value_ref().map(|each| parser.op.groups[group].uses.push(each))
        };
        match def.values[group].arity {
            Arity::One => one(self),
            _ if !self.at("%") => Ok(()),
            Arity::Optional => one(self),
            Arity::Variadic => self.separated(one),
        }
    }

    #[inline]
    fn type_group(&mut self, def: &OpDef, group: usize) -> Result<()> {
        let one = |parser: &mut Self| parser.ty().map(|ty| parser.op.groups[group].types.push(ty));
        match def.values[group].arity {
            Arity::One => one(self),
            _ if group < def.operand_groups && self.op.groups[group].uses.is_empty() => Ok(()),
            Arity::Optional => one(self),
            Arity::Variadic => self.separated(one),
        }
    }

    #[inline(never)]
    fn functional_type(&mut self, def: &OpDef) -> Result<()> {
        let ty = self.function_type()?;
        let signature = self.module.as_function_type(ty).expect("a function type");
        let (operands, results) =
            self.op.groups[..def.values.len()].split_at_mut(def.operand_groups);
        let mut inputs = signature.inputs.iter();
        for group in operands.iter_mut() {
            group.types.extend(inputs.by_ref().take(group.uses.len()));
        }
        let mut taken = 0;
        for (index, group) in results.iter_mut().enumerate() {
            let range =
                group_range(&def.values[def.operand_groups..], index, signature.results.len());
            group.types.extend(signature.results.get(range.clone()).unwrap_or_default());
            taken = range.end;
        }
        match inputs.next().is_some() || taken != signature.results.len() {
            true => Err(self.op_error(format!(
                "has operands or results that do not fit {}",
                self.module.type_text(ty)
            ))),
            false => Ok(()),
        }
    }

    fn region_group(&mut self, def: &OpDef, group: usize) -> Result<()> {
        let one = |parser: &mut Self| parser.region_at(group, &[]).map(drop);
        match def.regions[group].arity {
            Arity::One => one(self),
            _ if self.at("{") => self.separated(one),
            _ => Ok(()),
        }
    }

    #[inline(never)]
    fn declared_attr(&mut self, def: &OpDef, index: usize) -> Result<()> {
        let value = match def.attrs[index].1.syntax {
            AttrSyntax::Unit => Attr::UNIT,
            AttrSyntax::Full => self.attribute()?,
            AttrSyntax::String | AttrSyntax::Int(_) if self.at("#") => self.attribute()?,
            AttrSyntax::String => self.string().map(|text| self.module.string_attr(text))?,
            AttrSyntax::SymbolName => self.symbol_name()?,
            AttrSyntax::Int(ty) => self.scalar(ty)?,
            AttrSyntax::IntArray(element) if self.at("[") => {
                let scalars = self.list("[", "]", |parser| parser.scalar(element))?;
                let numbers = scalars.into_iter().filter_map(|each| self.module.as_i64(each));
                let numbers = Vec::from_iter(numbers);
                self.module.int_array_attr(element, &numbers)
            }
            AttrSyntax::Keyword(ty, words) => {
                let position = self.keyword_among(words)?;
                self.module.i64_attr(ty, position as i64)
            }
            AttrSyntax::DialectKeyword(prefix, words) if !self.at("#") => {
                let word = words[self.keyword_among(words)?];
                self.module.opaque_attr(&format!("{prefix} {word}>"))
            }
            AttrSyntax::Flags { prefix, .. } if !self.at("#") => {
                self.dialect_attribute_body(prefix)?
            }
            _ => self.attribute()?,
        };
        self.set_attr_at(index, value);
        Ok(())
    }

    /// Takes one of `words`, bare or in quotes, and gives its position among them.
    pub fn keyword_among(&mut self, words: &[&str]) -> Result<usize> {
        let start = self.position;
        let word = if self.at("\"") {
            self.string()?
        } else {
            self.word("").unwrap_or_default().as_bytes().into()
        };
        words.iter().position(|each| each.as_bytes() == &*word).ok_or_else(|| {
            self.position = start;
            self.expected(&format!("one of {}", words.join(", ")))
        })
    }

    #[inline(never)]
    fn finish_custom_op(&mut self, def: &OpDef) -> Result<()> {
        for group in 0..def.values.len() {
            self.infer_types(def, group);
        }
        self.add_values(def.operand_groups, def.values.len() - def.operand_groups)?;
        if def.has(Traits::SEGMENTED) {
            let sizes =
                self.op.groups[..def.operand_groups].iter().map(|group| group.uses.len() as i64);
            let sizes = self.module.int_array_attr(Type::I32, &sizes.collect::<SmallVec<[_; 8]>>());
            self.set_attr_at(def.attrs.len() - 1, sizes);
        }
        for (index, group) in def.regions.iter().enumerate() {
            if group.arity == Arity::One && self.op.regions.iter().all(|&(each, _)| each != index) {
                self.op.regions.push((index, self.module.add_unlisted_region(self.op.op)));
            }
        }
        if self.op.regions.len() > 1 {
            self.op.regions.sort_by_key(|&(group, _)| group);
        }
        let properties = self.module.dictionary(&self.op.properties);
        let data = &mut self.module.ops[self.op.op.index()];
        (data.properties, data.attributes) = (properties, self.op.attributes);
        Ok(())
    }

    /// Gives a group the types that its rule determines, unless the syntax has spelled some.
    #[inline]
    fn infer_types(&mut self, def: &OpDef, index: usize) {
        let (group, state) = (&def.values[index], &self.op.groups[index]);
        if !state.types.is_empty() {
            return;
        }
        let count = match group.arity {
            _ if index < def.operand_groups => state.uses.len(),
            Arity::One => 1,
            _ if matches!(group.rule, TypeRule::SameAs(_)) => {
                self.op.groups[group.source].types.len()
            }
            _ => 0,
        };
        for position in 0..count {
            if let Some(ty) = self.inferred_type(def, index, position) {
                self.op.groups[index].types.push(ty);
            }
        }
    }

    #[inline]
    fn inferred_type(&mut self, def: &OpDef, index: usize, position: usize) -> Option<Type> {
        let group = &def.values[index];
        let source = || {
            let types = &self.op.groups[group.source].types;
            types.get(position).or(types.first()).copied()
        };
        match group.rule {
            TypeRule::Any | TypeRule::Matches(..) => None,
            TypeRule::Is(ty) => Some(ty),
            TypeRule::SameAs(_) => source(),
            TypeRule::ElementOf(_) => Some(self.module.element_type(source()?)),
            TypeRule::BoolLike(_) => source().map(|ty| self.module.with_element_type(ty, Type::I1)),
            TypeRule::OfAttr(_) => {
                let name = self.module.attr_idents(self.op.op)[group.source];
                let attr = self.op.properties.iter().find(|entry| entry.name == name)?.value;
                Some(self.module.attr_type(attr).unwrap_or(Type::NONE))
            }
        }
    }
}
