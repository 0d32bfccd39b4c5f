//! Locations. The one after an op or a block argument may name an alias that is defined further down.

use super::Parser;
use crate::context::Part;
use crate::{Attr, AttrKind, Location, Op, Result, Value};

/// The `loc(...)` after an op or a block argument.
#[derive(Clone, Copy, Debug)]
pub(super) enum TrailingLocation {
    Known(Attr),
    /// The offset of an alias that is not defined yet.
    Deferred(u32),
}

#[derive(Clone, Copy)]
pub(super) enum Located {
    Op(Op),
    Argument(Value),
}

impl Parser<'_> {
    #[inline]
    pub(super) fn trailing_location(&mut self) -> Result<Option<TrailingLocation>> {
        if self.at_keyword("loc") { self.present_trailing_location().map(Some) } else { Ok(None) }
    }

    fn present_trailing_location(&mut self) -> Result<TrailingLocation> {
        let start = self.position;
        self.advance("loc".len());
        self.expect("(")?;
        if self.at("#")
            && let Some(name) = self.peek_alias()?
        {
            let offset = self.position as u32;
            self.advance(name.len());
            return self.expect(")").map(|()| TrailingLocation::Deferred(offset));
        }
        self.position = start;
        self.location().map(TrailingLocation::Known)
    }

    pub(super) fn locate(&mut self, owner: Located, location: TrailingLocation) {
        match (location, owner) {
            (TrailingLocation::Deferred(offset), _) => {
                self.deferred_locations.push((owner, offset))
            }
            (TrailingLocation::Known(attr), Located::Op(op)) => {
                self.module.set_location(op, Some(attr))
            }
            (TrailingLocation::Known(attr), Located::Argument(value)) => {
                self.module.argument_locations.insert(value, attr);
            }
        }
    }

    pub(super) fn resolve_deferred_locations(&mut self) -> Result<()> {
        for (owner, offset) in std::mem::take(&mut self.deferred_locations) {
            self.position = offset as usize;
            let name = self.peek_sigil_name()?;
            let location = match self.module.aliases.get(name) {
                Some(Part::Attr(attr)) => self.check_location(self.position, attr)?,
                _ => return Err(self.error(format!("the alias {name} is never defined"))),
            };
            self.locate(owner, TrailingLocation::Known(location));
        }
        Ok(())
    }

    /// Takes `loc(...)`.
    pub(super) fn location(&mut self) -> Result<Attr> {
        self.expect_keyword("loc")?;
        self.expect("(")?;
        let location = self.inner_location()?;
        self.expect(")")?;
        Ok(location)
    }

    fn inner_location(&mut self) -> Result<Attr> {
        if self.at("#") {
            let start = self.position;
            let attr = self.attribute()?;
            return self.check_location(start, attr);
        }
        let location = self.nested(Self::location_kind)?;
        Ok(self.module.intern_attr(AttrKind::Location(location)))
    }

    fn check_location(&self, offset: usize, attr: Attr) -> Result<Attr> {
        match self.module.attr_kind(attr) {
            AttrKind::Location(_) | AttrKind::Opaque(..) => Ok(attr),
            _ => Err(self.error_at(offset, "this attribute is not a location")),
        }
    }

    fn location_kind(&mut self) -> Result<Location> {
        if self.eat_keyword("unknown") {
            Ok(Location::Unknown)
        } else if self.eat_keyword("callsite") {
            self.expect("(")?;
            let callee = self.inner_location()?;
            self.expect_keyword("at")?;
            let caller = self.inner_location()?;
            self.expect(")")?;
            Ok(Location::CallSite { callee, caller })
        } else if self.eat_keyword("fused") {
            let metadata = self.enclosed("<", ">", Self::attribute)?;
            Ok(Location::Fused(metadata, self.list("[", "]", Self::inner_location)?.into()))
        } else if self.at("\"") {
            let name = self.string()?;
            let name = self.module.string_attr(name);
            match self.eat(":") {
                true => self.file_location(name),
                false => Ok(Location::Name(name, self.enclosed("(", ")", Self::inner_location)?)),
            }
        } else {
            Err(self.expected("a location"))
        }
    }

    fn enclosed(
        &mut self,
        open: &str,
        close: &str,
        inner: fn(&mut Self) -> Result<Attr>,
    ) -> Result<Option<Attr>> {
        if !self.eat(open) {
            return Ok(None);
        }
        let attr = inner(self)?;
        self.expect(close).map(|()| Some(attr))
    }

    fn file_location(&mut self, file: Attr) -> Result<Location> {
        let line = self.integer()?;
        let column = self.eat(":").then(|| self.integer()).transpose()?;
        let (mut end_line, mut end_column) = (None, None);
        if column.is_some() && self.eat_keyword("to") {
            end_line = (!self.at(":")).then(|| self.integer()).transpose()?;
            self.expect(":")?;
            end_column = Some(self.integer()?);
        }
        Ok(Location::File { file, line, column, end_line, end_column })
    }
}
