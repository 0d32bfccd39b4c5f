//! The sizes and field offsets of LLVM's types, which the IR keeps as text.

use std::sync::{Arc, OnceLock};

use super::data_layout::DataLayout;
use crate::limits::MAX_NESTING;
use crate::module::Memo;
use crate::{Attr, Module, Op, Type, TypeKind};

/// How a type lies in memory, in bytes.
pub(super) struct Layout {
    /// The distance between two elements of an array.
    pub size: u64,
    /// How much of that a store may write.
    pub stored: u64,
    alignment: u64,
    /// Whether the target may align it less strictly.
    is_uncertain: bool,
    pub shape: Shape,
}

pub(super) enum Shape {
    Scalar,
    Pointer {
        index_width: u32,
    },
    Array(Box<Layout>),
    /// Each field, after its offset.
    Struct(Vec<(u64, Layout)>),
}

/// The attribute that holds a data layout, whether pointers have 64 bits by default, and a type.
type Key = (Option<Attr>, bool, Type);

/// What has been worked out about a module's target.
#[derive(Default)]
pub(super) struct TargetCache {
    known: Memo<Key, Option<Arc<Layout>>>,
    is_interposable: OnceLock<bool>,
}

impl TargetCache {
    /// The layout of `ty` on the target of `op`, unless that is in doubt.
    pub(super) fn of(&self, module: &Module, op: Op, ty: Type) -> Option<Arc<Layout>> {
        self.at(module, op)(ty)
    }

    /// The same for any number of types.
    pub(super) fn at(&self, module: &Module, op: Op) -> impl Fn(Type) -> Option<Arc<Layout>> {
        let given = layout_around(module, op);
        let is_wide = match module.index_width() {
            Some(width) => width == 64,
            None => given.is_none() && !names_target(module, op),
        };
        move |ty| {
            self.known.get_or_make((given, is_wide, ty), || {
                let target = given
                    .map_or(Some(DataLayout::default()), |attr| DataLayout::read(module, attr))?;
                let text = match module.type_kind(ty) {
                    TypeKind::Opaque(opaque) => opaque.text.to_string(),
                    _ => module.type_text(ty),
                };
                Reader { rest: &text, target: target.with_wide_pointers(is_wide) }
                    .layout(0)
                    .map(Arc::new)
            })
        }
    }

    /// Whether another library may stand in for the module's exported functions.
    pub(super) fn is_interposable(&self, module: &Module) -> bool {
        *self.is_interposable.get_or_init(|| {
            // There are far fewer attributes than ops, and a flag that stands elsewhere does no harm.
            let attrs = (0..module.context.attrs.len() as u32).map(Attr);
            attrs.filter_map(|attr| module.as_opaque(attr)).any(|flag| {
                flag.text.contains("module_flag") && flag.text.contains("\"SemanticInterposition\"")
            })
        })
    }
}

/// The attribute that holds the data layout in force at `op`.
fn layout_around(module: &Module, op: Op) -> Option<Attr> {
    module.ancestors(op).find_map(|outer| {
        let find = |name| module.entry(module.attributes(outer), name);
        let text = find("llvm.data_layout").filter(|&text| module.as_str(text) != Some(""));
        text.or_else(|| find("dlti.dl_spec"))
    })
}

/// The order of bytes that the data layout in force at `op` states.
pub(crate) fn is_little_endian(module: &Module, op: Op) -> Option<bool> {
    let layout = layout_around(module, op)?;
    let word = match module.as_str(layout) {
        Some(text) => text.split('-').rfind(|each| each.eq_ignore_ascii_case("e"))?,
        None => {
            module.as_opaque(layout)?.text.split_once("\"dlti.endianness\"")?.1.split('"').nth(1)?
        }
    };
    matches!(word, "e" | "E" | "little" | "big").then(|| matches!(word, "e" | "little"))
}

/// Whether `op` is for a target whose pointers may have other than 64 bits.
fn names_target(module: &Module, op: Op) -> bool {
    let triple =
        |outer| module.as_str(module.entry(module.attributes(outer), "llvm.target_triple")?);
    let is_wide = |triple: &str| triple.contains("64") && !triple.contains("32");
    module
        .ancestors(op)
        .find_map(triple)
        .is_some_and(|triple| !triple.is_empty() && !is_wide(triple))
}

/// Reads the text of a type.
struct Reader<'a> {
    rest: &'a str,
    target: DataLayout,
}

impl<'a> Reader<'a> {
    fn eat(&mut self, text: &str) -> bool {
        self.rest.trim_start().strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, text: &str) -> Option<()> {
        self.eat(text).then_some(())
    }

    fn take(&mut self, belongs: fn(&char) -> bool) -> &'a str {
        let text = self.rest.trim_start();
        self.rest = text.trim_start_matches(|each| belongs(&each));
        &text[..text.len() - self.rest.len()]
    }

    fn number(&mut self) -> Option<u64> {
        self.take(char::is_ascii_digit).parse().ok()
    }

    fn layout(&mut self, depth: u32) -> Option<Layout> {
        if depth > MAX_NESTING {
            return None;
        }
        self.eat("!llvm.");
        match self.take(char::is_ascii_alphanumeric) {
            "ptr" => self.pointer(),
            "struct" => self.structure(depth + 1),
            "array" => {
                let (count, element) = self.sequence(depth + 1)?;
                let size = element.size.checked_mul(count)?;
                let Layout { alignment, is_uncertain, .. } = element;
                Some(Layout {
                    size,
                    stored: size,
                    alignment,
                    is_uncertain,
                    shape: Shape::Array(element.into()),
                })
            }
            // A vector of booleans is packed, and one of three elements is padded.
            "vector" if !self.rest.split('>').next()?.ends_with("i1") => {
                let (count, element) = self.sequence(depth + 1)?;
                let size = element.size.checked_mul(count)?;
                let is_plain = size.is_power_of_two() && element.size == element.stored;
                is_plain.then_some(Layout {
                    size,
                    stored: size,
                    alignment: size,
                    is_uncertain: true,
                    shape: Shape::Scalar,
                })
            }
            "bf16" => self.scalar("bf16", 16, 16, Shape::Scalar),
            name => {
                let bits = name.strip_prefix(['i', 'f'])?.parse().ok()?;
                self.scalar(name, bits, self.target.alignment(name, bits)?, Shape::Scalar)
            }
        }
    }

    fn scalar(&self, name: &str, bits: u64, alignment_bits: u64, shape: Shape) -> Option<Layout> {
        let (stored, alignment) = (bits.div_ceil(8), alignment_bits / 8);
        let is_uncertain = !self.target.states(name) && alignment > 4;
        Some(Layout {
            size: stored.checked_next_multiple_of(alignment)?,
            stored,
            alignment,
            is_uncertain,
            shape,
        })
    }

    fn pointer(&mut self) -> Option<Layout> {
        let mut space = 0;
        if self.eat("<") {
            space = self.number()?;
            self.expect(">")?;
        }
        let [size, alignment, index] = self.target.pointer(space)?;
        let index_width = u32::try_from(index).ok().filter(|width| (1..=64).contains(width))?;
        self.scalar(&format!("p{space}"), size, alignment, Shape::Pointer { index_width })
    }

    /// Reads `<4 x i32>`.
    fn sequence(&mut self, depth: u32) -> Option<(u64, Layout)> {
        self.expect("<")?;
        let count = self.number()?;
        self.expect("x")?;
        let element = self.layout(depth)?;
        self.expect(">").map(|()| (count, element))
    }

    /// Reads `<"name", packed (i8, ptr)>`, in which the name and `packed` are optional.
    fn structure(&mut self, depth: u32) -> Option<Layout> {
        self.expect("<")?;
        if self.eat("\"") {
            self.rest = self.rest.split_once('"')?.1;
            self.expect(",")?;
        }
        let is_packed = self.eat("packed");
        self.expect("(")?;
        let mut whole =
            Layout { size: 0, stored: 0, alignment: 1, is_uncertain: false, shape: Shape::Scalar };
        let mut fields = Vec::new();
        while !self.eat(")") {
            let field = self.layout(depth)?;
            let offset = if is_packed { whole.size } else { field.align(whole.size)? };
            whole.size = offset.checked_add(field.size)?;
            if !is_packed {
                whole.alignment = whole.alignment.max(field.alignment);
                whole.is_uncertain |= field.is_uncertain;
            }
            fields.push((offset, field));
            self.eat(",");
        }
        self.expect(">")?;
        let size = whole.align(whole.size)?;
        Some(Layout { size, stored: size, shape: Shape::Struct(fields), ..whole })
    }
}

impl Layout {
    /// The first place from `offset` on where the type may lie, unless that depends on the target.
    fn align(&self, offset: u64) -> Option<u64> {
        let aligned = offset.checked_next_multiple_of(self.alignment)?;
        (aligned == offset || !self.is_uncertain).then_some(aligned)
    }
}
