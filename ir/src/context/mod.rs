//! Interned types, attributes and names.
//!
//! Each distinct type or attribute is stored once in its module, so comparing two is comparing
//! two ids. Parts are interned before the whole, which lets the whole cache a summary of them.

mod affine;
mod aliases;
mod attrs;
mod elements;
#[macro_use]
mod float;
mod merge;
mod parts;
mod spelling;
mod types;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

pub use affine::{AffineConstraint, AffineExpr, AffineMap, AffineOp, IntegerSet};
pub(crate) use aliases::Aliases;
pub use attrs::{AttrKind, Location, NamedAttr, Opaque};
pub use elements::Elements;
pub(crate) use float::convert;
pub use float::{Float, FloatType};
pub(crate) use merge::{Sizes, Translation};
pub(crate) use parts::{Part, Summary};
pub use types::{DYNAMIC, FunctionType, Shape, Signedness, TypeKind};

use crate::Module;

macro_rules! interned_id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) u32);

        impl $name {
            /// A small number that is unique in the module, for side tables.
            #[inline]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

interned_id! {
    /// A type of one module. [`Module::type_kind`] gives its structure.
    Type
}
interned_id! {
    /// An attribute of one module. [`Module::attr_kind`] gives its structure.
    Attr
}
interned_id! {
    /// A dictionary key of one module. [`Module::ident_text`] gives its text.
    Ident
}

/// The tables behind [`Type`], [`Attr`] and [`Ident`].
#[derive(Clone)]
pub(crate) struct Context {
    pub(crate) types: IndexMap<TypeKind, Summary, FxBuildHasher>,
    pub(crate) attrs: IndexMap<AttrKind, Summary, FxBuildHasher>,
    pub(crate) idents: IndexSet<Box<str>, FxBuildHasher>,
    /// The types that were read from pieces of text, which ops ask for over and over.
    pub(crate) spelled_types: rustc_hash::FxHashMap<Box<str>, Type>,
}

impl Ident {
    /// The key that makes an op a symbol.
    pub(crate) const SYM_NAME: Self = Self(0);
}

impl Default for Context {
    fn default() -> Self {
        Self {
            types: Type::predefined().map(|kind| (kind, Summary::LEAF)).collect(),
            attrs: Attr::predefined().map(|kind| (kind, Summary::LEAF)).into_iter().collect(),
            idents: std::iter::once("sym_name".into()).collect(),
            spelled_types: Default::default(),
        }
    }
}

/// # Interning
impl Module {
    /// The type with this structure.
    pub fn intern_type(&mut self, kind: TypeKind) -> Type {
        let index = self.context.types.get_index_of(&kind).unwrap_or_else(|| {
            let summary = self.context.summarize_type(&kind);
            if summary.names_symbols {
                self.symbols.forget_mentions();
            }
            self.context.types.insert_full(kind, summary).0
        });
        Type(index as u32)
    }

    /// The attribute with this structure.
    pub fn intern_attr(&mut self, kind: AttrKind) -> Attr {
        let index = self.context.attrs.get_index_of(&kind).unwrap_or_else(|| {
            let summary = self.context.summarize_attr(&kind);
            self.context.attrs.insert_full(kind, summary).0
        });
        Attr(index as u32)
    }

    /// The dictionary key with this text.
    pub fn ident(&mut self, text: &str) -> Ident {
        let idents = &mut self.context.idents;
        Ident(idents.get_index_of(text).unwrap_or_else(|| idents.insert_full(text.into()).0) as u32)
    }

    /// The structure of a type.
    #[inline]
    pub fn type_kind(&self, ty: Type) -> &TypeKind {
        self.context.types.get_index(ty.index()).expect("a type of this module").0
    }

    /// The structure of an attribute.
    #[inline]
    pub fn attr_kind(&self, attr: Attr) -> &AttrKind {
        self.context.attrs.get_index(attr.index()).expect("an attribute of this module").0
    }

    /// The text of a dictionary key.
    #[inline]
    pub fn ident_text(&self, ident: Ident) -> &str {
        &self.context.idents[ident.index()]
    }
}
