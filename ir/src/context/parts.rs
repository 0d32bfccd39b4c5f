//! The direct parts of types and attributes, and what is cached about all their parts together.

use super::{Attr, AttrKind, Context, Elements, Ident, Location, Type, TypeKind};
use crate::Module;

/// A type or an attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    Type(Type),
    Attr(Attr),
}

/// What a type or attribute holds, at any depth.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Summary {
    /// The number of parts. Locations and opaque text count as one: nothing recurses into them.
    pub(crate) size: u32,
    /// How deeply the parts nest, counted as `size` is.
    pub(crate) depth: u16,
    pub(crate) names_symbols: bool,
    /// Whether this is a dictionary with a `sym_name` entry.
    pub(crate) defines_symbol: bool,
    /// For a dictionary, the [`key_bit`] of each key. Most searches for an absent one end here.
    pub(crate) keys: u64,
}

/// One of 64 bits, chosen so that the compiler works it out for a literal.
#[inline]
pub(super) fn key_bit(key: &str) -> u64 {
    let byte = |byte: Option<&u8>| byte.map_or(0, |&byte| usize::from(byte));
    1 << ((key.len() + 5 * byte(key.as_bytes().first()) + 11 * byte(key.as_bytes().last())) % 64)
}

impl Summary {
    pub(super) const LEAF: Self =
        Self { size: 1, depth: 1, names_symbols: false, defines_symbol: false, keys: 0 };

    fn include(&mut self, part: Self) {
        self.size = self.size.saturating_add(part.size);
        self.depth = self.depth.max(part.depth.saturating_add(1));
        self.names_symbols |= part.names_symbols;
    }
}

impl TypeKind {
    pub(crate) fn for_each_part(&self, mut visit: impl FnMut(Part)) {
        let mut types = |types: &[Type]| types.iter().for_each(|&ty| visit(Part::Type(ty)));
        match self {
            Self::Integer { .. } | Self::Index | Self::Float(_) | Self::None => {}
            Self::Complex(element) | Self::Vector { element, .. } => types(&[*element]),
            Self::Tuple(elements) => types(elements),
            Self::Function(signature) => {
                types(&signature.inputs);
                types(&signature.results);
            }
            Self::Tensor { element, encoding, .. } => {
                types(&[*element]);
                encoding.map(Part::Attr).into_iter().for_each(visit);
            }
            Self::MemRef { element, layout, memory_space, .. } => {
                types(&[*element]);
                layout.iter().chain(memory_space).for_each(|&attr| visit(Part::Attr(attr)));
            }
            Self::Opaque(opaque) => opaque.references.iter().for_each(|&a| visit(Part::Attr(a))),
        }
    }
}

impl AttrKind {
    pub(crate) fn for_each_part(&self, mut visit: impl FnMut(Part)) {
        let mut attrs = |attrs: &[Attr]| attrs.iter().for_each(|&attr| visit(Part::Attr(attr)));
        match self {
            Self::Array(list) | Self::SymbolRef(list) => attrs(list),
            Self::Dictionary(entries) => entries.iter().for_each(|entry| attrs(&[entry.value])),
            Self::ScalarArray(_, list) | Self::Dense(Elements::List(list), _) => attrs(list),
            Self::Dense(Elements::Splat(inner), _) | Self::Distinct(_, inner) => attrs(&[*inner]),
            Self::Sparse { indices, values, .. } => attrs(&[*indices, *values]),
            Self::Opaque(opaque, _) => attrs(&opaque.references),
            Self::Location(Location::File { file, .. }) => attrs(&[*file]),
            Self::Location(Location::Name(name, child)) => {
                attrs(&[*name]);
                attrs(child.as_slice());
            }
            Self::Location(Location::CallSite { callee, caller }) => attrs(&[*callee, *caller]),
            Self::Location(Location::Fused(metadata, parts)) => {
                attrs(metadata.as_slice());
                attrs(parts);
            }
            _ => {}
        }
        match *self {
            Self::Integer(_, ty)
            | Self::Float(_, ty)
            | Self::String(_, Some(ty))
            | Self::Type(ty)
            | Self::IntArray(ty, _)
            | Self::ScalarArray(ty, _)
            | Self::Dense(_, ty)
            | Self::DenseResource(_, ty)
            | Self::Sparse { ty, .. }
            | Self::Opaque(_, Some(ty)) => visit(Part::Type(ty)),
            _ => {}
        }
    }
}

impl Context {
    #[inline]
    pub(crate) fn summary(&self, part: Part) -> Summary {
        match part {
            Part::Type(ty) => self.types[ty.index()],
            Part::Attr(attr) => self.attrs[attr.index()],
        }
    }

    pub(super) fn summarize_type(&self, kind: &TypeKind) -> Summary {
        let mut summary = Summary::LEAF;
        kind.for_each_part(|part| summary.include(self.summary(part)));
        match kind {
            TypeKind::Opaque(_) => {
                Summary { names_symbols: summary.names_symbols, ..Summary::LEAF }
            }
            _ => summary,
        }
    }

    pub(super) fn summarize_attr(&self, kind: &AttrKind) -> Summary {
        let mut summary = Summary::LEAF;
        kind.for_each_part(|part| summary.include(self.summary(part)));
        match kind {
            AttrKind::SymbolRef(_) => Summary { names_symbols: true, ..summary },
            AttrKind::Dictionary(entries) => {
                let defines_symbol = entries.iter().any(|entry| entry.name == Ident::SYM_NAME);
                let bits = entries.iter().map(|entry| key_bit(&self.idents[entry.name.index()]));
                Summary { defines_symbol, keys: bits.fold(0, |all, bit| all | bit), ..summary }
            }
            AttrKind::Opaque(..) | AttrKind::Location(_) | AttrKind::Dense(..) => {
                Summary { names_symbols: summary.names_symbols, ..Summary::LEAF }
            }
            _ => summary,
        }
    }
}

impl Module {
    pub(crate) fn for_each_part(&self, whole: Part, visit: impl FnMut(Part)) {
        match whole {
            Part::Type(ty) => self.type_kind(ty).for_each_part(visit),
            Part::Attr(attr) => self.attr_kind(attr).for_each_part(visit),
        }
    }

    #[inline]
    pub(crate) fn names_symbols(&self, attr: Attr) -> bool {
        attr != Attr::EMPTY && self.context.summary(Part::Attr(attr)).names_symbols
    }
}
