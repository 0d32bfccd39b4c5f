//! Ops: what both forms share, and the generic form.

use std::borrow::Cow;
use std::cell::Cell;

use super::locations::Located;
use super::values::Definition;
use super::{Parser, ValueRef};
use crate::define::OpDef;
use crate::limits::MAX_RESULTS;
use crate::module::{Link, List, Origin, SEGMENT_SIZES};
use crate::{Attr, Block, Error, NamedAttr, NewOp, Op, OpKind, OpPoint, Region, Result, Type};

/// The parts of the op that is being read. Its vectors serve one op after another.
pub(super) struct OpState<'a> {
    pub(super) op: Op,
    pub(super) def: Option<&'a OpDef>,
    /// The names before `=`, each with the number of results that it stands for.
    names: Vec<(ValueRef<'a>, u32)>,
    /// One for each group of operands or results of the definition; one in all in generic form.
    pub(super) groups: Vec<GroupState<'a>>,
    pub(super) properties: Vec<NamedAttr>,
    pub(super) attributes: Attr,
    /// Each of these, and of the regions, has the position of its group in the definition.
    pub(super) successors: Vec<(usize, Block)>,
    pub(super) regions: Vec<(usize, Region)>,
    /// Whether a type was taken from the definition of an operand, and not from the text.
    pub(super) uses_definitions: Cell<bool>,
}

#[derive(Default)]
pub(super) struct GroupState<'a> {
    pub(super) uses: Vec<ValueRef<'a>>,
    pub(super) types: Vec<Type>,
}

impl Default for OpState<'_> {
    fn default() -> Self {
        Self {
            op: Op::new(0),
            def: None,
            names: Vec::new(),
            groups: vec![GroupState::default()],
            properties: Vec::new(),
            attributes: Attr::EMPTY,
            successors: Vec::new(),
            regions: Vec::new(),
            uses_definitions: Cell::new(false),
        }
    }
}

impl<'a> Parser<'a> {
    /// Takes an op, and appends it to `block`.
    pub(super) fn operation(&mut self, block: Block) -> Result<()> {
        self.result_names()?;
        let generic = self.peek() == b'"';
        self.begin_op(block)?;
        if generic {
            self.repeated_op(Self::generic_op)?;
        } else if self.def().may_repeat() {
            self.repeated_op(Self::custom_op)?;
        } else {
            self.custom_op()?;
        }
        self.end_op()
    }

    /// Appends an op of the kind `def` to `block`, for syntax that spells its parts but not its name.
    /// While `parts` reads them, that is the op being read.
    pub(crate) fn implied_op<T>(
        &mut self,
        block: Block,
        def: &'a OpDef,
        parts: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let new = NewOp::new(def.name()).located_at(self.op.op);
        let op = self.module.create_op(OpPoint::End(block), new);
        let inner = OpState { op, def: Some(def), ..OpState::default() };
        let outer = std::mem::replace(&mut self.op, inner.into());
        self.reset_groups(def.values.len());
        let found = parts(self)?;
        self.finish_custom_op(def)?;
        self.module.list_regions(op, self.op.regions.iter().map(|&(_, region)| region));
        self.op = outer;
        Ok(found)
    }

    #[inline(never)]
    fn result_names(&mut self) -> Result<()> {
        self.op.names.clear();
        if self.peek() != b'%' {
            return Ok(());
        }
        self.separated(|parser| {
            let name = parser.value_name()?;
            let count = if parser.eat(":") { parser.integer::<u64>()? } else { 1 };
            if !(1..=MAX_RESULTS.into()).contains(&count) {
                let message = format!("a name stands for 1 to {MAX_RESULTS} results");
                return Err(parser.error_at(name.offset as usize, message));
            }
            parser.op.names.push((name, count as u32));
            Ok(())
        })?;
        self.expect("=")
    }

    /// Takes the name of an op, and adds the op with no parts yet.
    #[inline(never)]
    fn begin_op(&mut self, block: Block) -> Result<()> {
        let start = self.position;
        let end =
            if self.at("\"") { self.string_end(start)? } else { start + self.peek_word().len() };
        let spelling = &self.text[start..end];
        let short = self.default_dialect.and_then(|dialect| self.short_name(dialect, spelling));
        let (kind, def) = match short.or_else(|| self.spellings.get(spelling).copied()) {
            Some(known) => known,
            None => self.new_spelling(spelling)?,
        };
        self.position = start;
        self.advance(spelling.len());
        let op = self.module.add_op(kind);
        self.module.ops[op.index()].origin = Origin::in_source(start, spelling.starts_with('"'));
        self.module.link_op(op, block, Link::NONE);
        (self.op.op, self.op.def) = (op, def);
        self.op.successors.clear();
        self.op.regions.clear();
        Ok(())
    }

    /// The op that `spelling` stands for where the name of `dialect` may be left out.
    fn short_name(&mut self, dialect: &str, spelling: &str) -> Option<(OpKind, Option<&'a OpDef>)> {
        let name = (!spelling.contains(['.', '"'])).then(|| format!("{dialect}.{spelling}"))?;
        let def = self.dialects.op(&name).filter(|def| def.format.is_some())?;
        Some((self.module.intern_op_kind(&name), Some(def)))
    }

    #[cold]
    fn new_spelling(&mut self, spelling: &'a str) -> Result<(OpKind, Option<&'a OpDef>)> {
        let dialects = self.dialects;
        let name: Cow<'_, str> = if self.at("\"") {
            self.utf8_string()?.into()
        } else {
            let candidates = ["", "builtin.", "func."].map(|prefix| format!("{prefix}{spelling}"));
            let mut defs = candidates.iter().filter_map(|name| dialects.op(name));
            let def = defs.find(|def| def.format.is_some());
            let name = def.ok_or_else(|| self.unknown_syntax(spelling))?.name();
            let dialect = name.split('.').next().unwrap_or(name).into();
            if !self.module.custom_dialects.contains(&dialect) {
                self.module.custom_dialects.push(dialect);
            }
            name.into()
        };
        let known = (self.module.intern_op_kind(&name), dialects.op(&name));
        self.spellings.insert(spelling, known);
        Ok(known)
    }

    fn unknown_syntax(&self, name: &str) -> Error {
        let Some((dialect, _)) = name.split_once('.') else { return self.expected("an op") };
        self.error(format!("the custom syntax of '{name}' is not known"))
            .with_help(crate::advice::on_unknown_syntax(dialect, self.module.source().name()))
    }

    /// Takes the location, and binds the names of the results.
    #[inline(never)]
    fn end_op(&mut self) -> Result<()> {
        let op = self.op.op;
        if !self.op.successors.is_empty() {
            self.module.ops[op.index()].successors =
                self.module.successors.add(self.op.successors.iter().map(|&(_, block)| block));
        }
        if !self.op.regions.is_empty() {
            self.module.list_regions(op, self.op.regions.iter().map(|&(_, region)| region));
        }
        if let Some(location) = self.trailing_location()? {
            self.locate(Located::Op(op), location);
        }
        let named: u64 = self.op.names.iter().map(|&(_, count)| u64::from(count)).sum();
        let results = self.module.results(op).len();
        if named != 0 && named != results as u64 {
            return Err(self.op_error(format!(
                "has {}, but {named} named",
                crate::counted(results, "result")
            )));
        }
        let mut next = 0;
        for index in 0..self.op.names.len() {
            let (name, count) = self.op.names[index];
            self.define(name, Definition { first: self.module.results(op)[next], count })?;
            next += count as usize;
        }
        Ok(())
    }

    /// An error at the op that is being read. The message continues "'name' op ...".
    #[cold]
    pub fn op_error(&self, message: impl std::fmt::Display) -> Error {
        self.module.op_error(self.op.op, message)
    }

    /// Gives the op the uses of the first `operands` groups, and the types of the next as results.
    #[inline]
    pub(super) fn add_values(&mut self, operands: usize, results: usize) -> Result<()> {
        let op = self.op.op;
        let start = self.module.operands.items.len();
        for group in 0..operands {
            let GroupState { uses, types } = &self.op.groups[group];
            if uses.len() != types.len() {
                let (uses, types) =
                    (crate::counted(uses.len(), "operand"), crate::counted(types.len(), "type"));
                return Err(self.op_error(format!("has {uses}, but {types} for them")));
            }
            for index in 0..uses.len() {
                let GroupState { uses, types } = &self.op.groups[group];
                let position = self.module.operands.items.len() - start;
                let value = self.resolve(uses[index], types[index], op, position)?;
                self.module.operands.items.push(value);
            }
        }
        self.module.ops[op.index()].operands =
            List::between(start, self.module.operands.items.len());

        let types =
            self.op.groups[operands..operands + results].iter().flat_map(|each| &each.types);
        self.module.ops[op.index()].results = self.module.add_results(op, types);
        Ok(())
    }

    #[inline]
    pub(super) fn reset_groups(&mut self, count: usize) {
        if self.op.groups.len() < count {
            self.op.groups.resize_with(count, GroupState::default);
        }
        for group in &mut self.op.groups[..count] {
            group.uses.clear();
            group.types.clear();
        }
    }

    fn generic_op(&mut self) -> Result<()> {
        self.generic_operands()?;
        let properties = self.generic_properties()?;
        if self.at("(") {
            self.delimited("(", ")", |parser| {
                parser.region_body(&[]).map(|each| parser.op.regions.push((0, each)))
            })?;
        }
        self.finish_generic_op(properties)
    }

    #[inline(never)]
    fn generic_operands(&mut self) -> Result<()> {
        self.reset_groups(2);
        self.delimited("(", ")", |parser| {
            parser.value_ref().map(|each| parser.op.groups[0].uses.push(each))
        })?;
        if self.at("[") { self.delimited("[", "]", Self::successor) } else { Ok(()) }
    }

    #[inline(never)]
    fn generic_properties(&mut self) -> Result<Attr> {
        if !self.eat("<") {
            return Ok(Attr::EMPTY);
        }
        let properties = self.attribute()?;
        self.expect(">")?;
        // To MLIR, an unknown op with `<{}>` differs from one with no properties.
        let is_explicitly_empty =
            properties == Attr::EMPTY && self.op.def.is_none_or(|def| def.loose);
        Ok(if is_explicitly_empty { self.module.opaque_attr("{}") } else { properties })
    }

    #[inline(never)]
    fn finish_generic_op(&mut self, mut properties: Attr) -> Result<()> {
        let mut attributes = if self.at("{") { self.dictionary()? } else { Attr::EMPTY };
        self.expect(":")?;
        let signature = self.function_type()?;
        if let Some(signature) = self.module.as_function_type(signature) {
            self.op.groups[0].types.extend_from_slice(&signature.inputs);
            self.op.groups[1].types.extend_from_slice(&signature.results);
        }
        self.add_values(1, 1)?;
        if attributes != Attr::EMPTY
            && self.op.def.is_some_and(|def| !def.loose && !def.attrs.is_empty())
        {
            self.op.properties.clear();
            attributes = self.take_inherent(attributes);
            self.op.properties.extend_from_slice(self.module.entries(properties));
            properties = self.module.dictionary(&self.op.properties);
        }
        let data = &mut self.module.ops[self.op.op.index()];
        (data.properties, data.attributes) = (properties, attributes);
        Ok(())
    }

    /// Moves the entries that the op's definition declares to its properties, and returns the rest.
    pub(super) fn take_inherent(&mut self, dictionary: Attr) -> Attr {
        let mut discardable = Vec::new();
        for entry in self.module.entries(dictionary).to_vec() {
            let name = match self.module.ident_text(entry.name) {
                "operand_segment_sizes" => SEGMENT_SIZES,
                name => name,
            };
            match self.op.def.and_then(|def| def.attr_index(name)) {
                Some(index) if self.attr_at(index).is_none() => {
                    self.set_attr_at(index, entry.value)
                }
                Some(_) => {}
                None => discardable.push(entry),
            }
        }
        self.module.dictionary(&discardable)
    }
}
