//! Attributes, other than elements, affine structures, locations and those of dialects.

use smallvec::SmallVec;

use super::Parser;
use super::lexer::identifier_length;
use super::numbers::Form;
use crate::context::Part;
use crate::limits::{MAX_EXPANDED_SIZE, MAX_NESTING};
use crate::{Attr, AttrKind, DYNAMIC, NamedAttr, Result, Type, TypeKind};

/// Attributes.
impl Parser<'_> {
    /// Takes an attribute.
    #[inline]
    pub fn attribute(&mut self) -> Result<Attr> {
        self.attribute_with(None)
    }

    /// Takes an attribute whose type is `ty` and is not written after it.
    pub fn attribute_of_type(&mut self, ty: Type) -> Result<Attr> {
        self.attribute_with(Some(ty))
    }

    fn attribute_with(&mut self, ty: Option<Type>) -> Result<Attr> {
        match self.peek() {
            b'0'..=b'9' | b'-' => {
                let number = self.number()?;
                let default = if number.form == Form::Float { Type::F64 } else { Type::I64 };
                let ty = self.trailing_type(ty)?.unwrap_or(default);
                self.number_attr(number, ty)
            }
            b'"' => {
                let bytes = self.string()?.into();
                let ty = self.trailing_type(ty)?.filter(|&ty| ty != Type::NONE);
                Ok(self.module.intern_attr(AttrKind::String(bytes, ty)))
            }
            b'@' => self.symbol_ref(),
            _ => {
                let start = self.position;
                let attr = self.nested(|parser| parser.compound_attribute(ty))?;
                self.check_expansion(start, Part::Attr(attr))?;
                Ok(attr)
            }
        }
    }

    /// The type that is `given`, or else the one after a colon.
    #[inline]
    pub(super) fn trailing_type(&mut self, given: Option<Type>) -> Result<Option<Type>> {
        if given.is_none() && self.eat(":") { self.ty().map(Some) } else { Ok(given) }
    }

    fn compound_attribute(&mut self, ty: Option<Type>) -> Result<Attr> {
        let word = self.peek_word();
        let kind = match word {
            "" if self.at("#") => return self.dialect_attribute(ty),
            "" if self.at("{") => return self.dictionary(),
            "" if self.at("[") => AttrKind::Array(self.list("[", "]", Self::attribute)?.into()),
            "true" | "false" => return self.scalar(Type::I1),
            "loc" => return self.location(),
            "dense" | "sparse" | "dense_resource" => return self.elements_attribute(word, ty),
            "unit" => {
                self.advance(word.len());
                AttrKind::Unit
            }
            "distinct" => self.distinct()?,
            "array" | "strided" | "affine_map" | "affine_set" => {
                self.advance(word.len());
                self.expect("<")?;
                let kind = match word {
                    "array" => self.dense_array()?,
                    "strided" => self.strided()?,
                    "affine_map" => AttrKind::AffineMap(self.affine_map()?),
                    _ => AttrKind::IntegerSet(self.integer_set()?),
                };
                self.expect(">")?;
                kind
            }
            _ => {
                AttrKind::Type(self.optional_type()?.ok_or_else(|| self.expected("an attribute"))?)
            }
        };
        Ok(self.module.intern_attr(kind))
    }

    /// Aliases let a short text stand for something vast, which whoever recurses over it would meet.
    pub(super) fn check_expansion(&self, start: usize, part: Part) -> Result<()> {
        let summary = self.module.context.summary(part);
        let problem = if summary.size > MAX_EXPANDED_SIZE {
            format!("has more than the limit of {MAX_EXPANDED_SIZE} parts")
        } else if u32::from(summary.depth) > MAX_NESTING {
            format!("nests deeper than the limit of {MAX_NESTING}")
        } else {
            return Ok(());
        };
        Err(self.error_at(start, format!("with its aliases expanded, this {problem}")))
    }

    /// Takes `{name = value, flag}`.
    pub fn dictionary(&mut self) -> Result<Attr> {
        let start = self.position;
        let mut entries = SmallVec::<[NamedAttr; 16]>::new();
        self.delimited("{", "}", |parser| {
            let name = if parser.at("\"") {
                let name = parser.utf8_string()?;
                parser.module.ident(&name)
            } else {
                let name = parser.word("the name of an attribute")?;
                parser.module.ident(name)
            };
            let value = if parser.eat("=") { parser.attribute()? } else { Attr::UNIT };
            entries.push(NamedAttr { name, value });
            Ok(())
        })?;
        let dictionary = self.module.dictionary(&entries);
        if self.module.entries(dictionary).len() < entries.len() {
            entries.sort_by_key(|entry| entry.name);
            let twice = entries.windows(2).find(|pair| pair[0].name == pair[1].name);
            let name = twice.map_or("", |pair| self.module.ident_text(pair[0].name));
            return Err(
                self.error_at(start, format!("this dictionary has two entries named '{name}'"))
            );
        }
        Ok(dictionary)
    }

    /// Takes `@name` or `@"name"`, as a string attribute.
    pub fn symbol_name(&mut self) -> Result<Attr> {
        let found = if self.at("@") { self.symbol_name_at(self.position)? } else { None };
        let (name, end) = found.ok_or_else(|| self.expected("a symbol, such as @name"))?;
        self.advance(end - self.position);
        Ok(name)
    }

    /// The name after the `@` at `sigil`, and the offset of its end.
    pub(super) fn symbol_name_at(&mut self, sigil: usize) -> Result<Option<(Attr, usize)>> {
        let start = sigil + 1;
        if self.byte_at(start) == b'"' {
            let end = self.string_end(start)?;
            let name = self.unescape(start + 1, end - 1)?;
            return Ok(Some((self.module.string_attr(name), end)));
        }
        let end = start + identifier_length(&self.text.as_bytes()[start..]);
        Ok((end > start).then(|| (self.module.string_attr(&self.text[start..end]), end)))
    }

    fn symbol_ref(&mut self) -> Result<Attr> {
        let mut names = smallvec::smallvec![self.symbol_name()?];
        loop {
            let before = self.position;
            if !(self.eat(":") && self.eat(":")) {
                self.position = before;
                return Ok(self.module.intern_attr(AttrKind::SymbolRef(names)));
            }
            SmallVec::push(&mut names, self.symbol_name()?);
        }
    }

    fn distinct(&mut self) -> Result<AttrKind> {
        self.expect_keyword("distinct")?;
        self.expect("[")?;
        let id = self.integer()?;
        self.expect("]")?;
        self.expect("<")?;
        let inner = if self.at(">") { Attr::UNIT } else { self.attribute()? };
        self.expect(">")?;
        Ok(AttrKind::Distinct(id, inner))
    }

    fn dense_array(&mut self) -> Result<AttrKind> {
        let start = self.position;
        let element = self.ty()?;
        let is_small_int = match *self.module.type_kind(element) {
            TypeKind::Integer { width, .. } if width == 1 || width % 8 == 0 => width <= 64,
            TypeKind::Float(format) if format.width() % 8 == 0 => false,
            _ => {
                return Err(
                    self.error_at(start, "expected i1, or an integer or float of whole bytes")
                );
            }
        };
        let mut scalars = Vec::new();
        if self.eat(":") {
            self.separated(|parser| parser.scalar(element).map(|scalar| scalars.push(scalar)))?;
        }
        let module = &self.module;
        let numbers = scalars.iter().map(|&scalar| module.as_i64(scalar)).collect::<Option<_>>();
        Ok(match numbers.filter(|_| is_small_int) {
            Some(numbers) => AttrKind::IntArray(element, numbers),
            None => AttrKind::ScalarArray(element, scalars),
        })
    }

    fn strided(&mut self) -> Result<AttrKind> {
        let extent =
            |parser: &mut Self| if parser.eat("?") { Ok(DYNAMIC) } else { parser.integer() };
        let strides = self.list("[", "]", extent)?;
        let mut offset = 0;
        if self.eat(",") {
            self.expect_keyword("offset")?;
            self.expect(":")?;
            offset = extent(self)?;
        }
        Ok(AttrKind::Strided { strides, offset })
    }
}
