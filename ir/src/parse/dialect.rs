//! What starts with `#` or `!`: aliases, and the types and attributes of dialects.

use smallvec::SmallVec;

use super::Parser;
use super::lexer::{identifier_length, plain_length, suffix_length};
use crate::context::Part;
use crate::source::with_line_feeds;
use crate::{Attr, AttrKind, FloatType, Opaque, Result, Type, TypeKind};

impl<'a> Parser<'a> {
    /// Takes `#name = attribute` or `!name = type`.
    pub(super) fn alias_definition(&mut self) -> Result<()> {
        let name = self.peek_sigil_name()?;
        if name.contains('.') {
            return Err(self.error("the name of an alias cannot hold a '.', which marks a dialect"));
        } else if self.module.aliases.get(name).is_some() {
            return Err(self.error(format!("the alias {name} is defined twice")));
        }
        self.advance(name.len());
        self.expect("=")?;
        let part = match name.starts_with('!') {
            true => Part::Type(self.ty()?),
            false => Part::Attr(self.attribute()?),
        };
        self.module.aliases.define(name, part);
        // The text of a dialect that holds this name has another meaning from here on.
        self.repeats = Default::default();
        Ok(())
    }

    /// The name of the alias that is next, unless a dialect's type or attribute is.
    pub(super) fn peek_alias(&self) -> Result<Option<&'a str>> {
        let name = self.peek_sigil_name()?;
        Ok((!name.contains('.') && self.byte_at(self.position + name.len()) != b'<')
            .then_some(name))
    }

    fn optional_alias(&mut self) -> Result<Option<Part>> {
        let Some(name) = self.peek_alias()? else { return Ok(None) };
        let part = self.module.aliases.get(name);
        let part =
            part.ok_or_else(|| self.error(format!("the alias {name} is not defined above")))?;
        self.advance(name.len());
        Ok(Some(part))
    }

    pub(super) fn dialect_type(&mut self) -> Result<Type> {
        if let Some(Part::Type(ty)) = self.optional_alias()? {
            return Ok(ty);
        }
        let opaque = self.opaque()?;
        let float = FloatType::from_name(&opaque.text);
        Ok(self.module.intern_type(float.map_or(TypeKind::Opaque(opaque), TypeKind::Float)))
    }

    pub(super) fn dialect_attribute(&mut self, given: Option<Type>) -> Result<Attr> {
        if let Some(Part::Attr(attr)) = self.optional_alias()? {
            return Ok(attr);
        }
        let opaque = self.opaque()?;
        let ty = if given.is_none() { self.trailing_type(None)? } else { None };
        Ok(self.module.intern_attr(AttrKind::Opaque(opaque, ty)))
    }

    fn opaque(&mut self) -> Result<Opaque> {
        let start = self.position;
        let name = self.peek_sigil_name()?;
        let (mut end, mut references) = (start + name.len(), Vec::new());
        let mut dotted = None;
        if self.byte_at(end) == b'<' {
            let open = end;
            end = self.body_end(open, &mut references)?;
            if !name.contains('.') && self.is_named_body(open + 1, end - 1) {
                dotted = Some(format!("{name}.{}", &self.text[open + 1..end - 1]));
            }
        }
        self.advance(end - start);
        let text = with_line_feeds(dotted.as_deref().unwrap_or(&self.text[start..end])).into();
        Ok(Opaque { text, references: references.into() })
    }

    /// Whether a body is `name` or `name<...>`, so that `#dialect<body>` is `#dialect.body` as well.
    fn is_named_body(&mut self, start: usize, end: usize) -> bool {
        let open = start + identifier_length(&self.text.as_bytes()[start..end]);
        self.byte_at(start).is_ascii_alphabetic()
            && !self.text[start..open].contains('$')
            && (open == end
                || self.byte_at(open) == b'<'
                    && self.body_end(open, &mut Vec::new()).is_ok_and(|close| close == end))
    }

    /// Takes `<...>` as the body of the dialect attribute that starts with `prefix`.
    pub fn dialect_attribute_body(&mut self, prefix: &str) -> Result<Attr> {
        let opaque = self.opaque_body(prefix)?;
        Ok(self.module.intern_attr(AttrKind::Opaque(opaque, None)))
    }

    /// Takes a type, or just the `<...>` of the dialect type that starts with `prefix`.
    pub fn stripped_type(&mut self, prefix: &str) -> Result<Type> {
        if !self.at("<") {
            return self.ty();
        }
        let opaque = self.opaque_body(prefix)?;
        Ok(self.module.intern_type(TypeKind::Opaque(opaque)))
    }

    /// Takes an attribute, or what follows the name in one of the dialect attribute `#a.b`: the
    /// `<1>` of `#a.b<1>`, the `c` of `#a<b c>`, or the `[1]` of `#a<b[1]>`.
    pub fn stripped_attribute(&mut self, name: &str) -> Result<Attr> {
        let (start, mut references) = (self.position, Vec::new());
        let (space, end) = match self.peek() {
            b'<' => return self.dialect_attribute_body(name),
            b'(' | b'[' | b'{' => ("", self.body_end(start, &mut references)?),
            b'"' => (" ", self.string_end(start)?),
            _ if !self.peek_word().is_empty() => (" ", start + self.peek_word().len()),
            _ => return self.attribute_of_type(Type::NONE),
        };
        self.advance(end - start);
        let text = [&name.replacen('.', "<", 1), space, &self.text[start..end], ">"].concat();
        let opaque = Opaque { text: with_line_feeds(&text).into(), references: references.into() };
        Ok(self.module.intern_attr(AttrKind::Opaque(opaque, None)))
    }

    fn opaque_body(&mut self, prefix: &str) -> Result<Opaque> {
        if !self.at("<") {
            return Err(self.expected("'<'"));
        }
        let (start, mut references) = (self.position, Vec::new());
        let end = self.body_end(start, &mut references)?;
        self.advance(end - start);
        let text = with_line_feeds(&[prefix, &self.text[start..end]].concat()).into();
        Ok(Opaque { text, references: references.into() })
    }

    /// The offset just past the bracket that closes the one at `open`. Collects what the text refers to.
    fn body_end(&mut self, open: usize, references: &mut Vec<Attr>) -> Result<usize> {
        let mut closers: SmallVec<[u8; 16]> = smallvec::smallvec![closer_of(self.byte_at(open))];
        let mut position = open + 1;
        while let Some(&closer) = closers.last() {
            position += plain_length(&self.text.as_bytes()[position..]);
            let byte = self.text.as_bytes().get(position);
            let byte = *byte.ok_or_else(|| {
                self.error_at(
                    open,
                    format!("this '{}' is never closed", char::from(self.byte_at(open))),
                )
            })?;
            let next = self.byte_at(position + 1);
            position += 1;
            match byte {
                b'-' if next == b'>' => position += 1,
                // A comparison, as in an integer set.
                b'<' | b'>' if next == b'=' && closer != b'>' => {}
                b'<' | b'(' | b'[' | b'{' => closers.push(closer_of(byte)),
                _ if byte == closer => drop(closers.pop()),
                b'>' | b')' | b']' | b'}' => {
                    let (closer, byte) = (char::from(closer), char::from(byte));
                    return Err(
                        self.error_at(position - 1, format!("expected '{closer}', found '{byte}'"))
                    );
                }
                b'"' => position = self.string_end(position - 1)?,
                b'#' | b'!' | b'@' => references.extend(self.reference_at(position - 1)?),
                _ => {}
            }
        }
        Ok(position)
    }

    /// The symbol or alias at `sigil`, in opaque text.
    fn reference_at(&mut self, sigil: usize) -> Result<Option<Attr>> {
        if self.byte_at(sigil) == b'@' {
            let name = self.symbol_name_at(sigil)?;
            return Ok(name
                .map(|(name, _)| self.module.intern_attr(AttrKind::SymbolRef([name][..].into()))));
        }
        let name = &self.text[sigil..=sigil + suffix_length(&self.text.as_bytes()[sigil + 1..])];
        let Some(part) = self.module.aliases.get(name) else { return Ok(None) };
        Ok(Some(match part {
            Part::Attr(attr) => attr,
            Part::Type(ty) => self.module.type_attr(ty),
        }))
    }
}

fn closer_of(bracket: u8) -> u8 {
    match bracket {
        b'(' => b')',
        b'[' => b']',
        b'{' => b'}',
        _ => b'>',
    }
}
