//! The ops that only compute: constants, arithmetic element by element, and vector shuffles.

use regionflow_ir::{Attr, AttrKind, Elements, Module, Op, Type, TypeKind, Value};

use super::integers::IntegerOp;
use super::{Datum, Step, floats, unsupported};

/// A bound on the elements of one vector or buffer, which keeps a run's memory in proportion to its fuel.
pub(super) const MAX_ELEMENTS: usize = 1 << 16;

/// The datum of type `ty` for `op`: a scalar, a vector or a tensor, whose elements `element` gives.
pub(super) fn build(
    module: &Module,
    op: Op,
    ty: Type,
    mut element: impl FnMut(usize) -> Step<Datum>,
) -> Step<Datum> {
    let count = match module.type_kind(ty) {
        TypeKind::Vector { scalable, .. } if scalable.contains(&true) => None,
        TypeKind::Vector { .. } | TypeKind::Tensor { .. } => module.element_count(ty),
        _ if module.element_type(ty) == ty => return element(0),
        _ => None,
    };
    let count = count.filter(|&count| count <= MAX_ELEMENTS as u64);
    let count = count.ok_or_else(|| unsupported(module, op))? as usize;
    Ok(Datum::Vector((0..count).map(element).collect::<Step<_>>()?))
}

/// An element of a vector; a scalar stands for all elements.
fn lane(datum: &Datum, index: usize) -> Option<&Datum> {
    match datum {
        Datum::Vector(elements) => elements.get(index),
        scalar => Some(scalar),
    }
}

/// The scalars of a constant, in row-major order.
pub(super) fn scalars(module: &Module, attr: Attr) -> Option<Vec<Datum>> {
    let ty = module.attr_type(attr)?;
    let width = module.int_width(module.element_type(ty));
    let AttrKind::Dense(elements, _) = module.attr_kind(attr) else {
        return Some(vec![match module.as_float(attr) {
            Some(float) => floats::from_bits(ty, u64::try_from(float.bits()?).ok()?)?,
            None => Datum::int(width?, module.as_int(attr)?.to_unsigned()),
        }]);
    };
    let stored: Vec<Datum> = match (elements, width) {
        (Elements::Splat(scalar), _) => scalars(module, *scalar)?,
        (Elements::List(list), _) => {
            list.iter().map(|&each| scalars(module, each)?.pop()).collect::<Option<_>>()?
        }
        (_, width) => {
            let (numbers, width) = module.dense_ints(attr).zip(width)?;
            numbers.iter().map(|number| Datum::int(width, number.to_unsigned())).collect()
        }
    };
    let count =
        usize::try_from(module.element_count(ty)?).ok().filter(|&count| count <= MAX_ELEMENTS)?;
    Some(stored.into_iter().cycle().take(count).collect())
}

/// The result number `result` of an op of `arith`, `index`, `math`, `ub` or `vector`.
pub(super) fn evaluate(module: &Module, op: Op, result: usize, operands: &[Datum]) -> Step<Datum> {
    let ty = module.value_type(module.results(op)[result]);
    let give_up = || unsupported(module, op);
    let lane = |datum, index| lane(datum, index).ok_or_else(give_up);
    let numbers =
        |name| module.attr(op, name).and_then(|attr| module.as_int_array(attr)).ok_or_else(give_up);
    let is_flat = |operand: usize| {
        module
            .shape(module.value_type(module.operands(op)[operand]))
            .is_none_or(|shape| shape.len() == 1)
    };
    // No verifier has looked at the types of these ops.
    let is_ill_typed = |&operand: &Value| {
        module.element_type(module.value_type(operand)) != module.element_type(ty)
    };
    if module.op_name(op).starts_with("vector.") && module.operands(op).iter().any(is_ill_typed) {
        return Err(give_up());
    }
    match (module.op_name(op), operands) {
        ("arith.constant" | "index.constant" | "index.bool.constant", _) => {
            let scalars = module
                .attr(op, "value")
                .and_then(|attr| scalars(module, attr))
                .ok_or_else(give_up)?;
            build(module, op, ty, |index| Ok(scalars[index].clone()))
        }
        ("index.sizeof", _) => {
            Ok(module.int_width(ty).map(|width| Datum::int(width, width)).ok_or_else(give_up)?)
        }
        ("ub.poison", _) => build(module, op, ty, |_| Ok(Datum::Poison(op))),
        ("vector.broadcast", [scalar]) if !matches!(scalar, Datum::Vector(_)) => {
            build(module, op, ty, |_| Ok(scalar.clone()))
        }
        ("vector.extract", [vector]) if is_flat(0) => match numbers("static_position")? {
            [position] => Ok(element_at(vector.elements(), *position, op)),
            _ => Err(give_up()),
        },
        ("vector.insert", [scalar, vector]) if is_flat(1) => match numbers("static_position")? {
            [position] if *position >= 0 => build(module, op, ty, |index| {
                Ok(if index as i64 == *position { scalar } else { lane(vector, index)? }.clone())
            }),
            _ => Err(give_up()),
        },
        ("vector.shuffle", [first, second]) if is_flat(0) => {
            let (mask, both) = (numbers("mask")?, [first.elements(), second.elements()].concat());
            build(module, op, ty, |index| {
                Ok(element_at(&both, *mask.get(index).ok_or_else(give_up)?, op))
            })
        }
        ("arith.select", [condition, yes, no]) => {
            let choose = |index| {
                Ok(match lane(condition, index)? {
                    Datum::Int(truth) => {
                        lane(if truth.is_true() { yes } else { no }, index)?.clone()
                    }
                    poison => poison.clone(),
                })
            };
            let is_memref = matches!(module.type_kind(ty), TypeKind::MemRef { .. });
            if is_memref { choose(0) } else { build(module, op, ty, choose) }
        }
        (name, _) => {
            let name =
                ["arith.", "index.", "math."].iter().find_map(|each| name.strip_prefix(each));
            let name = name.ok_or_else(give_up)?;
            let apply = |scalars: &[&Datum]| scalar(module, op, name, result, scalars);
            build(module, op, ty, |index| match operands {
                [value] => apply(&[lane(value, index)?]),
                [lhs, rhs] => apply(&[lane(lhs, index)?, lane(rhs, index)?]),
                _ => Err(give_up()),
            })
        }
    }
}

fn element_at(elements: &[Datum], position: i64, op: Op) -> Datum {
    let element = usize::try_from(position).ok().and_then(|position| elements.get(position));
    element.cloned().unwrap_or(Datum::Poison(op))
}

fn scalar(module: &Module, op: Op, name: &str, result: usize, operands: &[&Datum]) -> Step<Datum> {
    let element_type = |value| module.element_type(module.value_type(value));
    let ty = element_type(module.results(op)[result]);
    let takes_integers = module
        .operands(op)
        .iter()
        .all(|&operand| module.int_width(element_type(operand)).is_some());
    match module.int_width(ty) {
        Some(width) if takes_integers => {
            IntegerOp { module, op, name, result, width }.evaluate(operands)
        }
        _ => {
            floats::evaluate(module, op, name, ty, operands).ok_or_else(|| unsupported(module, op))
        }
    }
}

/// What a select reads of `arm`, which it chooses where the condition is `truth`.
pub(super) fn chosen_part(op: Op, condition: &Datum, truth: bool, arm: &Datum) -> Option<Datum> {
    let chooses =
        |condition: &Datum| matches!(condition, Datum::Int(bit) if bit.is_true() == truth);
    let Datum::Vector(conditions) = condition else {
        return chooses(condition).then(|| arm.clone());
    };
    let part = |(condition, element): (&Datum, &Datum)| {
        if chooses(condition) { element.clone() } else { Datum::Poison(op) }
    };
    let parts = || Datum::Vector(conditions.iter().zip(arm.elements()).map(part).collect());
    conditions.iter().any(chooses).then(parts)
}

/// The line that `vector.print` writes for `datum`.
pub(super) fn printed(module: &Module, op: Op, datum: &Datum) -> Step<String> {
    let ty = module.element_type(module.value_type(module.operands(op)[0]));
    let text = |scalar: &Datum| match scalar {
        Datum::Int(index) if ty == Type::INDEX => Ok(index.unsigned().to_string()),
        Datum::Int(_) => Ok(scalar.to_string()),
        _ => floats::text(scalar).ok_or_else(|| scalar.misused(op)),
    };
    match datum {
        Datum::Vector(elements) => {
            Ok(format!("( {} )", elements.iter().map(text).collect::<Step<Vec<_>>>()?.join(", ")))
        }
        scalar => text(scalar),
    }
}
