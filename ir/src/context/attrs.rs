//! Attributes: what an [`Attr`] stands for, and shortcuts to make and inspect the common ones.

use regionflow_framework::Int;
use smallvec::SmallVec;

use super::parts::key_bit;
use super::{AffineMap, Attr, Elements, Float, Ident, IntegerSet, Signedness, Type, TypeKind};
use crate::Module;

/// The structure of an [`Attr`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AttrKind {
    /// `unit`
    Unit,
    /// `7 : i32`, `true`. The number has the width of the type; 64 bits for `index`.
    Integer(Int, Type),
    /// `1.5 : f32`
    Float(Float, Type),
    /// `"text"`, which need not be UTF-8, with the type that rarely follows it.
    String(Box<[u8]>, Option<Type>),
    /// A type used as an attribute.
    Type(Type),
    /// `[1, "two"]`
    Array(SmallVec<[Attr; 4]>),
    /// `{a = 1, b}`, sorted by name. Make one with [`Module::dictionary`].
    Dictionary(SmallVec<[NamedAttr; 4]>),
    /// `@outer::@inner`: one string attribute for each name.
    SymbolRef(SmallVec<[Attr; 4]>),
    /// `array<i32: 1, 2>`: the element type, and the numbers. Integers of a signed or signless type
    /// are sign-extended, and those of `i1` are 0 or 1.
    IntArray(Type, SmallVec<[i64; 4]>),
    /// `array<f32: 1.0>`, or an array of integers wider than 64 bits: the element type, and scalars.
    ScalarArray(Type, Vec<Attr>),
    /// `dense<[1, 2]> : tensor<2xi32>`
    Dense(Elements, Type),
    /// `dense_resource<blob> : tensor<2xi32>`, with the key as it is written.
    DenseResource(Box<str>, Type),
    /// `sparse<[[0, 1]], [5]> : tensor<2x2xi32>`
    Sparse {
        /// The coordinates, as a dense attribute.
        indices: Attr,
        /// The elements there, as a dense attribute.
        values: Attr,
        /// The type of the whole.
        ty: Type,
    },
    /// `affine_map<(d0) -> (d0)>`
    AffineMap(AffineMap),
    /// `affine_set<(d0) : (d0 >= 0)>`
    IntegerSet(IntegerSet),
    /// `strided<[4, 1], offset: ?>`
    Strided {
        /// The strides; each may be [`DYNAMIC`](crate::DYNAMIC).
        strides: Vec<i64>,
        /// The offset, which may be [`DYNAMIC`](crate::DYNAMIC).
        offset: i64,
    },
    /// `distinct[0]<42>`: the number in the text, and the attribute.
    Distinct(u64, Attr),
    /// `loc(...)`
    Location(Location),
    /// A dialect's attribute, such as `#arith.overflow<nsw>`, with the type that may follow it.
    Opaque(Opaque, Option<Type>),
}

/// An entry of a dictionary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NamedAttr {
    /// The key.
    pub name: Ident,
    /// The value.
    pub value: Attr,
}

/// A dialect's type or attribute, kept as text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Opaque {
    /// The text as written, from the `!` or `#` on. Aliases in it are not expanded.
    pub text: Box<str>,
    /// The symbol references in the text, and what the aliases in it stand for.
    pub references: Box<[Attr]>,
}

impl Opaque {
    /// The text up to any `<`, such as `#arith.overflow`.
    pub fn name(&self) -> &str {
        self.text.split_once('<').map_or(&self.text, |(name, _)| name)
    }

    /// The text between the outer `<` and `>`, such as `nsw, nuw`.
    pub fn body(&self) -> Option<&str> {
        self.text.split_once('<')?.1.strip_suffix('>').map(str::trim)
    }
}

/// Where an op or a block argument comes from. Each nested [`Attr`] is a location, unless its
/// description says otherwise.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Location {
    /// `unknown`
    Unknown,
    /// `"file":1:2 to 3:4`
    File {
        /// The name, a string attribute.
        file: Attr,
        /// The first line.
        line: u32,
        /// The first column.
        column: Option<u32>,
        /// The last line, if it is written.
        end_line: Option<u32>,
        /// The last column.
        end_column: Option<u32>,
    },
    /// `"name"(child)`: a string attribute, and the child.
    Name(Attr, Option<Attr>),
    /// `callsite(callee at caller)`
    CallSite {
        /// The place in the function called.
        callee: Attr,
        /// The place of the call.
        caller: Attr,
    },
    /// `fused<metadata>[a, b]`: any attribute, and the parts.
    Fused(Option<Attr>, SmallVec<[Attr; 4]>),
}

impl Attr {
    /// `unit`, in every module.
    pub const UNIT: Self = Self(0);
    /// The empty dictionary, in every module.
    pub const EMPTY: Self = Self(1);

    /// The kinds of the constants above, in order.
    pub(super) fn predefined() -> [AttrKind; 2] {
        [AttrKind::Unit, AttrKind::Dictionary(SmallVec::new())]
    }
}

/// # Making attributes
impl Module {
    /// The integer `number` of the integer or index type `ty`, sign-extended or truncated to fit.
    pub fn int_attr(&mut self, ty: Type, number: Int) -> Attr {
        let width = self.storage_width(ty).expect("an integer attribute has an integer type");
        self.intern_attr(AttrKind::Integer(number.resize_signed(width), ty))
    }

    /// [`int_attr`](Self::int_attr) for a small number.
    pub fn i64_attr(&mut self, ty: Type, number: i64) -> Attr {
        self.int_attr(ty, Int::from_i64(64, number))
    }

    /// `true` or `false`.
    pub fn bool_attr(&mut self, truth: bool) -> Attr {
        self.i64_attr(Type::I1, truth.into())
    }

    /// A float, typed by its format.
    pub fn float_attr(&mut self, number: Float) -> Attr {
        let ty = self.intern_type(TypeKind::Float(number.format()));
        self.intern_attr(AttrKind::Float(number, ty))
    }

    /// A string.
    pub fn string_attr(&mut self, text: impl AsRef<[u8]>) -> Attr {
        self.intern_attr(AttrKind::String(text.as_ref().into(), None))
    }

    /// A type as an attribute.
    pub fn type_attr(&mut self, ty: Type) -> Attr {
        self.intern_attr(AttrKind::Type(ty))
    }

    /// `[elements]`
    pub fn array_attr(&mut self, elements: &[Attr]) -> Attr {
        self.intern_attr(AttrKind::Array(elements.into()))
    }

    /// `array<element: numbers>`
    pub fn int_array_attr(&mut self, element: Type, numbers: &[i64]) -> Attr {
        self.intern_attr(AttrKind::IntArray(element, numbers.into()))
    }

    /// `@name`
    pub fn symbol_ref_attr(&mut self, name: impl AsRef<[u8]>) -> Attr {
        let name = self.string_attr(name);
        self.intern_attr(AttrKind::SymbolRef(smallvec::smallvec![name]))
    }

    /// A dialect's attribute, such as `#arith.overflow<nsw>`, that names no alias or symbol.
    pub fn opaque_attr(&mut self, text: &str) -> Attr {
        let opaque = Opaque { text: text.into(), references: Box::default() };
        self.intern_attr(AttrKind::Opaque(opaque, None))
    }

    /// The dictionary of `entries`, in any order. Of two with one name, the first counts.
    pub fn dictionary(&mut self, entries: &[NamedAttr]) -> Attr {
        if entries.is_empty() {
            return Attr::EMPTY;
        }
        let mut entries = SmallVec::<[NamedAttr; 4]>::from_slice(entries);
        if entries.len() > 1 {
            entries.sort_by_key(|entry| self.ident_text(entry.name));
            entries.dedup_by_key(|entry| entry.name);
        }
        self.intern_attr(AttrKind::Dictionary(entries))
    }

    /// `dictionary` with the entry `name` set, or removed if `value` is `None`.
    pub fn with_entry(&mut self, dictionary: Attr, name: &str, value: Option<Attr>) -> Attr {
        let name = self.ident(name);
        let others = self.entries(dictionary).iter().filter(|entry| entry.name != name).copied();
        let entries: SmallVec<[_; 8]> =
            others.chain(value.map(|value| NamedAttr { name, value })).collect();
        self.dictionary(&entries)
    }
}

/// # Reading attributes
impl Module {
    /// The entries of a dictionary; none for any other attribute.
    #[inline]
    pub fn entries(&self, dictionary: Attr) -> &[NamedAttr] {
        match self.attr_kind(dictionary) {
            AttrKind::Dictionary(entries) => entries,
            _ => &[],
        }
    }

    /// The value of a dictionary's entry.
    #[inline]
    pub fn entry(&self, dictionary: Attr, name: &str) -> Option<Attr> {
        let may_have = self.context.attrs[dictionary.index()].keys & key_bit(name) != 0;
        if may_have { self.search_entries(dictionary, name) } else { None }
    }

    fn search_entries(&self, dictionary: Attr, name: &str) -> Option<Attr> {
        let mut entries = self.entries(dictionary).iter();
        entries.find(|entry| self.ident_text(entry.name) == name).map(|entry| entry.value)
    }

    /// The type of an attribute that has one, as a constant's value does.
    pub fn attr_type(&self, attr: Attr) -> Option<Type> {
        match *self.attr_kind(attr) {
            AttrKind::Integer(_, ty)
            | AttrKind::Float(_, ty)
            | AttrKind::Dense(_, ty)
            | AttrKind::DenseResource(_, ty)
            | AttrKind::Sparse { ty, .. } => Some(ty),
            AttrKind::String(_, ty) | AttrKind::Opaque(_, ty) => ty,
            _ => None,
        }
    }

    /// The number in an integer attribute.
    #[inline]
    pub fn as_int(&self, attr: Attr) -> Option<&Int> {
        match self.attr_kind(attr) {
            AttrKind::Integer(number, _) => Some(number),
            _ => None,
        }
    }

    /// The number in an integer attribute, if it fits. It is read as unsigned for `i1` and `ui`
    /// types, and as signed otherwise.
    pub fn as_i64(&self, attr: Attr) -> Option<i64> {
        match self.attr_kind(attr) {
            AttrKind::Integer(number, ty) if self.reads_unsigned(*ty) => {
                i64::try_from(number.to_u64()?).ok()
            }
            AttrKind::Integer(number, _) => number.to_i64(),
            _ => None,
        }
    }

    /// The number in a float attribute.
    pub fn as_float(&self, attr: Attr) -> Option<Float> {
        match self.attr_kind(attr) {
            AttrKind::Float(number, _) => Some(*number),
            _ => None,
        }
    }

    /// The bytes of a string attribute.
    pub fn as_bytes(&self, attr: Attr) -> Option<&[u8]> {
        match self.attr_kind(attr) {
            AttrKind::String(bytes, _) => Some(bytes),
            _ => None,
        }
    }

    /// The text of a string attribute, if it is UTF-8.
    pub fn as_str(&self, attr: Attr) -> Option<&str> {
        std::str::from_utf8(self.as_bytes(attr)?).ok()
    }

    /// The type in a type attribute.
    pub fn as_type(&self, attr: Attr) -> Option<Type> {
        match self.attr_kind(attr) {
            AttrKind::Type(ty) => Some(*ty),
            _ => None,
        }
    }

    /// The elements of `[...]`.
    pub fn as_array(&self, attr: Attr) -> Option<&[Attr]> {
        match self.attr_kind(attr) {
            AttrKind::Array(elements) => Some(elements),
            _ => None,
        }
    }

    /// The numbers of `array<i32: ...>` and its like.
    pub fn as_int_array(&self, attr: Attr) -> Option<&[i64]> {
        match self.attr_kind(attr) {
            AttrKind::IntArray(_, numbers) => Some(numbers),
            _ => None,
        }
    }

    /// The names of a symbol reference, outermost first, as string attributes.
    pub fn as_symbol_ref(&self, attr: Attr) -> Option<&[Attr]> {
        match self.attr_kind(attr) {
            AttrKind::SymbolRef(names) => Some(names),
            _ => None,
        }
    }

    /// The map in an `affine_map` attribute.
    pub fn as_affine_map(&self, attr: Attr) -> Option<&AffineMap> {
        match self.attr_kind(attr) {
            AttrKind::AffineMap(map) => Some(map),
            _ => None,
        }
    }

    /// The set in an `affine_set` attribute.
    pub fn as_integer_set(&self, attr: Attr) -> Option<&IntegerSet> {
        match self.attr_kind(attr) {
            AttrKind::IntegerSet(set) => Some(set),
            _ => None,
        }
    }

    /// The text of a dialect's attribute.
    pub fn as_opaque(&self, attr: Attr) -> Option<&Opaque> {
        match self.attr_kind(attr) {
            AttrKind::Opaque(opaque, _) => Some(opaque),
            _ => None,
        }
    }

    /// The width of the numbers in attributes of an integer or index type.
    pub(crate) fn storage_width(&self, ty: Type) -> Option<u32> {
        if ty == Type::INDEX { Some(64) } else { self.int_width(ty) }
    }

    /// Whether the numbers of an integer type are never negative in text.
    pub(crate) fn reads_unsigned(&self, ty: Type) -> bool {
        ty == Type::I1
            || matches!(
                self.type_kind(ty),
                TypeKind::Integer { signedness: Signedness::Unsigned, .. }
            )
    }
}
