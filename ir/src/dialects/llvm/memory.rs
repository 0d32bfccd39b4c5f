//! The ops that make, follow and go through pointers.

use regionflow_framework::{Access, Effects, Element, Meaning, Place, Pointer};

use super::layout::Shape;
use super::tables::loaded;
use super::{fixed, is_set, loose};
use crate::define::{OpDef, Traits};
use crate::{Module, Op, TypeKind, Value};

/// In `rawConstantIndices`, the stand-in for the next operand.
pub(super) const DYNAMIC_INDEX: i64 = i32::MIN as i64;

pub(super) fn ops() -> impl Iterator<Item = OpDef> {
    let never_undef = |_: &Module, _, _| false;
    let named = [
        loose("intr.dbg.declare").traits(Traits::ANNOTATION).by_value("llvm.intr.dbg.value"),
        fixed("alloca", 1, 1)
            .traits(Traits::UNINITIALIZED)
            .undefined("llvm.mlir.undef")
            .may_be_undef(never_undef)
            .effects(|module, op| match is_set(module, op, "inalloca") {
                true => Effects::unknown(),
                false => Effects::pure().with(Access::Allocate, Place::Result(0)),
            }),
        fixed("mlir.addressof", 0, 1)
            .function_address(super::functions::addressed_function)
            .may_be_undef(never_undef)
            .effects(|module, op| {
                Effects::pointing(
                    named_variable(module, op).map_or(Pointer::Unknown, Pointer::Global),
                )
            }),
        loose("getelementptr")
            .custom_if(super::syntax::indices_can_be_spelled)
            .check(|module, op| {
                module.operands(op).first().map(drop).ok_or("needs a pointer".into())
            })
            .effects(|module, op| Effects::pointing(element_pointer(module, op))),
        // Memory that was never written holds undef.
        fixed("load", 1, 1)
            .may_be_undef(|_, _, _| true)
            .effects(|module, op| {
                plain(module, op, || Effects::load(0, extent(module, op, module.results(op)[0])))
            })
            .meaning(|module, op, _| loaded(module, op).unwrap_or(Meaning::Unknown)),
        fixed("store", 2, 0).effects(|module, op| {
            plain(module, op, || Effects::store(0, 1, extent(module, op, module.operands(op)[0])))
        }),
    ];
    let bytes = |pointer| Place::Bytes { pointer, length: 2 };
    let runs = [
        ("memcpy", 3, bytes(0), Some(bytes(1))),
        ("memmove", 3, bytes(0), Some(bytes(1))),
        ("memset", 3, bytes(0), None),
        ("memcpy.inline", 2, Place::Buffer(0), Some(Place::Buffer(1))),
        ("memset.inline", 2, Place::Buffer(0), None),
    ];
    let runs = runs.map(|(name, operands, written, read)| {
        let effects =
            read.into_iter().fold(Effects::pure(), |all, place| all.with(Access::Read, place));
        let effects = effects.with(Access::Write, written);
        fixed(&format!("intr.{name}"), operands, 0).effects(move |module, op| {
            match is_set(module, op, "isVolatile") {
                true => Effects::unknown(),
                false => effects.clone(),
            }
        })
    });
    let lifetimes = ["start", "end"].map(|name| {
        fixed(&format!("intr.lifetime.{name}"), 1, 0)
            .traits(Traits::UNINITIALIZED)
            .effects(|_, _| Effects::pure().with(Access::Write, Place::Buffer(0)))
    });
    named.into_iter().chain(runs).chain(lifetimes)
}

/// The effects of a load or store, unless it is volatile or atomic.
fn plain(module: &Module, op: Op, effects: impl FnOnce() -> Effects) -> Effects {
    if is_set(module, op, "volatile_") || is_set(module, op, "ordering") {
        Effects::unknown()
    } else {
        effects()
    }
}

fn extent(module: &Module, op: Op, value: Value) -> Element {
    let ty = module.value_type(value);
    let size = match module.type_kind(ty) {
        TypeKind::Integer { width, .. } => Some(width.div_ceil(8).into()),
        _ => module.cache::<super::TargetCache>().of(module, op, ty).map(|layout| layout.stored),
    };
    if size.is_some() { Element::Bytes(size) } else { Element::Typed([ty.0, 0, 0]) }
}

/// The variable that an `addressof` names. An alias or a function is none: it may share its address.
pub(super) fn named_variable(module: &Module, op: Op) -> Option<Op> {
    let symbol = module.resolve_symbol(op, module.attr(op, "global_name")?)?;
    (module.op_name(symbol) == "llvm.mlir.global").then_some(symbol)
}

fn element_pointer(module: &Module, op: Op) -> Pointer {
    let is_vector = |&result: &Value| module.shape(module.value_type(result)).is_some();
    if module.results(op).iter().any(is_vector) {
        return Pointer::Unknown;
    }
    match offset(module, op) {
        Some(Offset { width, constant, scaled }) => Pointer::offset(0, width, constant, scaled),
        None => Pointer::View(0),
    }
}

/// What a `getelementptr` adds to its base, in bytes.
pub(super) struct Offset {
    width: u32,
    pub constant: i64,
    /// The positions of operands, each with what it is multiplied by.
    pub scaled: Vec<(usize, i64)>,
}

/// The offset of a `getelementptr`, if the layout of all that it steps over is known.
pub(super) fn offset(module: &Module, op: Op) -> Option<Offset> {
    let layout_of = module.cache::<super::TargetCache>().at(module, op);
    let pointer = layout_of(module.value_type(module.operands(op)[0]))?;
    let Shape::Pointer { index_width: width } = pointer.shape else { return None };
    let outermost = layout_of(module.as_type(module.attr(op, "elem_type")?)?)?;
    let indices = module.as_int_array(module.attr(op, "rawConstantIndices")?)?;
    let (mut layout, mut constant, mut scaled) = (&*outermost, 0i64, Vec::new());
    let mut operands = module.operands(op).iter().enumerate().skip(1);
    for (depth, &index) in indices.iter().enumerate() {
        match &layout.shape {
            _ if depth == 0 => {}
            Shape::Array(element) => layout = element,
            Shape::Struct(fields) => {
                let (start, field) = fields.get(usize::try_from(index).ok()?)?;
                (layout, constant) = (field, constant.wrapping_add(i64::try_from(*start).ok()?));
                continue;
            }
            Shape::Scalar | Shape::Pointer { .. } => return None,
        }
        let size = i64::try_from(layout.size).ok()?;
        // LLVM's importer gives most constant indices as operands.
        let mut known = Some(index);
        if index == DYNAMIC_INDEX {
            let (position, &operand) = operands.next()?;
            known = module.literal(operand).and_then(|literal| literal.to_i64());
            scaled.extend(known.is_none().then_some((position, size)));
        }
        constant = constant.wrapping_add(known.unwrap_or(0).wrapping_mul(size));
    }
    operands.next().is_none().then_some(Offset { width, constant, scaled })
}
