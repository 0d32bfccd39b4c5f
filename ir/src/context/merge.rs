//! Taking over the types and attributes that a copy of a context has gained.

use super::{Attr, AttrKind, Context, Elements, Ident, Location, Part, Type, TypeKind};
use crate::Module;

/// How many names, types and attributes a context holds.
#[derive(Clone, Copy)]
pub(crate) struct Sizes {
    idents: usize,
    types: usize,
    attrs: usize,
}

/// For each handle of the copy, the same thing in the original.
pub(crate) struct Translation {
    idents: Vec<Ident>,
    types: Vec<Type>,
    attrs: Vec<Attr>,
}

impl Context {
    pub(crate) fn sizes(&self) -> Sizes {
        Sizes { idents: self.idents.len(), types: self.types.len(), attrs: self.attrs.len() }
    }
}

impl Module {
    /// Interns what `copy` holds beyond the `shared` sizes that it was made with. Each kind keeps
    /// its order, so the handles are those that interning here in the first place would have given.
    pub(crate) fn merge_context(&mut self, copy: Context, shared: Sizes) -> Translation {
        let mut known = Translation {
            idents: (0..shared.idents as u32).map(Ident).collect(),
            types: (0..shared.types as u32).map(Type).collect(),
            attrs: (0..shared.attrs as u32).map(Attr).collect(),
        };
        known.idents.extend(copy.idents.iter().skip(shared.idents).map(|text| self.ident(text)));
        self.context.attrs.reserve(copy.attrs.len() - shared.attrs);
        let mut types = copy.types.into_keys().skip(shared.types);
        let mut add_types = |module: &mut Self, known: &mut Translation, count: usize| {
            for mut kind in types.by_ref().take(count.saturating_sub(known.types.len())) {
                known.type_parts(&mut kind);
                known.types.push(module.intern_type(kind));
            }
        };
        // Parts are older than their whole, so these types need no attribute that is still to come.
        for mut kind in copy.attrs.into_keys().skip(shared.attrs) {
            kind.for_each_part(|part| {
                if let Part::Type(ty) = part {
                    add_types(self, &mut known, ty.index() + 1);
                }
            });
            known.attr_parts(&mut kind);
            known.attrs.push(self.intern_attr(kind));
        }
        add_types(self, &mut known, usize::MAX);
        known
    }
}

impl Translation {
    #[inline]
    pub(crate) fn ty(&self, ty: Type) -> Type {
        self.types[ty.index()]
    }

    #[inline]
    pub(crate) fn attr(&self, attr: Attr) -> Attr {
        self.attrs[attr.index()]
    }

    fn types<'a>(&self, types: impl IntoIterator<Item = &'a mut Type>) {
        types.into_iter().for_each(|ty| *ty = self.ty(*ty));
    }

    fn attrs<'a>(&self, attrs: impl IntoIterator<Item = &'a mut Attr>) {
        attrs.into_iter().for_each(|attr| *attr = self.attr(*attr));
    }

    fn type_parts(&self, kind: &mut TypeKind) {
        match kind {
            TypeKind::Integer { .. } | TypeKind::Index | TypeKind::Float(_) | TypeKind::None => {}
            TypeKind::Complex(element) | TypeKind::Vector { element, .. } => self.types([element]),
            TypeKind::Tuple(elements) => self.types(elements),
            TypeKind::Function(signature) => {
                self.types(signature.inputs.iter_mut().chain(&mut signature.results))
            }
            TypeKind::Tensor { element, encoding, .. } => {
                self.types([element]);
                self.attrs(encoding);
            }
            TypeKind::MemRef { element, layout, memory_space, .. } => {
                self.types([element]);
                self.attrs(layout.iter_mut().chain(memory_space));
            }
            TypeKind::Opaque(opaque) => self.attrs(&mut opaque.references),
        }
    }

    fn attr_parts(&self, kind: &mut AttrKind) {
        match kind {
            AttrKind::Unit
            | AttrKind::AffineMap(_)
            | AttrKind::IntegerSet(_)
            | AttrKind::Strided { .. }
            | AttrKind::Location(Location::Unknown) => {}
            AttrKind::Integer(_, ty)
            | AttrKind::Float(_, ty)
            | AttrKind::Type(ty)
            | AttrKind::IntArray(ty, _)
            | AttrKind::Dense(Elements::Raw(_), ty)
            | AttrKind::DenseResource(_, ty) => self.types([ty]),
            AttrKind::String(_, ty) => self.types(ty),
            AttrKind::Array(list) | AttrKind::SymbolRef(list) => self.attrs(list),
            AttrKind::Dictionary(entries) => {
                for entry in entries {
                    (entry.name, entry.value) =
                        (self.idents[entry.name.index()], self.attr(entry.value));
                }
            }
            AttrKind::ScalarArray(ty, list) | AttrKind::Dense(Elements::List(list), ty) => {
                self.types([ty]);
                self.attrs(list);
            }
            AttrKind::Dense(Elements::Splat(scalar), ty) => {
                self.types([ty]);
                self.attrs([scalar]);
            }
            AttrKind::Sparse { indices, values, ty } => {
                self.types([ty]);
                self.attrs([indices, values]);
            }
            AttrKind::Opaque(opaque, ty) => {
                self.types(ty);
                self.attrs(&mut opaque.references);
            }
            AttrKind::Distinct(_, inner)
            | AttrKind::Location(Location::File { file: inner, .. }) => self.attrs([inner]),
            AttrKind::Location(Location::Name(name, child)) => {
                self.attrs(child.iter_mut().chain([name]))
            }
            AttrKind::Location(Location::CallSite { callee, caller }) => {
                self.attrs([callee, caller])
            }
            AttrKind::Location(Location::Fused(metadata, parts)) => {
                self.attrs(metadata.iter_mut().chain(parts))
            }
        }
    }
}
