//! The float ops of `arith`, on `f32` and `f64` scalars, in the host's IEEE arithmetic.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_traits::{FromPrimitive, ToPrimitive};
use regionflow_ir::{Module, Op, Type};

use super::Datum;
use super::datum::Reading::{Signed, Unsigned};

/// The result of the op called `name`, or `None` if it is not one that the interpreter knows.
///
/// `f32` arithmetic is done in `f64`, which is wide enough that rounding twice changes nothing.
pub(super) fn evaluate(
    module: &Module,
    op: Op,
    name: &str,
    ty: Type,
    operands: &[&Datum],
) -> Option<Datum> {
    if let Some(poison) = operands.iter().find(|operand| matches!(operand, Datum::Poison(_))) {
        return Some((*poison).clone());
    }
    let reading = if name.contains("si") { Signed } else { Unsigned };
    match (name, operands) {
        ("sitofp" | "uitofp", [Datum::Int(integer)]) if ty == Type::F32 => {
            Some(Datum::F32(integer.read(reading).to_f32()?))
        }
        ("sitofp" | "uitofp", [Datum::Int(integer)]) => {
            of_type(ty, integer.read(reading).to_f64()?)
        }
        ("bitcast", [Datum::Int(integer)]) => from_bits(ty, integer.unsigned().to_u64()?),
        ("bitcast", [Datum::F32(number)]) if ty == Type::I32 => {
            Some(Datum::int(32, number.to_bits()))
        }
        ("bitcast", [Datum::F64(number)]) if ty == Type::I64 => {
            Some(Datum::int(64, number.to_bits()))
        }
        ("fptosi" | "fptoui", [value]) => {
            let (width, whole) = (module.int_width(ty)?, BigInt::from_f64(widened(value)?.trunc()));
            let whole = whole.filter(|whole| reading.fits(width, whole));
            Some(whole.map_or(Datum::Poison(op), |whole| Datum::int(width, whole)))
        }
        ("extf" | "truncf", [value]) if module.attr(op, "roundingmode").is_none() => {
            of_type(ty, widened(value)?)
        }
        ("negf", [value]) => of_type(ty, -widened(value)?),
        ("cmpf", [lhs, rhs]) => {
            let predicate = module.as_i64(module.attr(op, "predicate")?)?;
            Some(Datum::int(1, compare(predicate, widened(lhs)?.partial_cmp(&widened(rhs)?))))
        }
        (_, [lhs, rhs]) => of_type(ty, binary(name, widened(lhs)?, widened(rhs)?)?),
        _ => None,
    }
}

fn binary(name: &str, a: f64, b: f64) -> Option<f64> {
    Some(match name {
        "addf" => a + b,
        "subf" => a - b,
        "mulf" => a * b,
        "divf" => a / b,
        "remf" => a % b,
        "minimumf" | "maximumf" if a.is_nan() || b.is_nan() => f64::NAN,
        "minimumf" => std::cmp::min_by(a, b, f64::total_cmp),
        "maximumf" => std::cmp::max_by(a, b, f64::total_cmp),
        _ => return None,
    })
}

/// The predicates are numbered: false; ordered eq, gt, ge, lt, le, ne; ord; the same six,
/// unordered; uno; true.
fn compare(predicate: i64, order: Option<Ordering>) -> bool {
    let Some(order) = order else { return predicate >= 8 };
    match predicate {
        0 | 14 => false,
        1 | 8 => order.is_eq(),
        2 | 9 => order.is_gt(),
        3 | 10 => order.is_ge(),
        4 | 11 => order.is_lt(),
        5 | 12 => order.is_le(),
        6 | 13 => order.is_ne(),
        _ => true,
    }
}

fn widened(datum: &Datum) -> Option<f64> {
    match *datum {
        Datum::F32(number) => Some(number.into()),
        Datum::F64(number) => Some(number),
        _ => None,
    }
}

pub(super) fn of_type(ty: Type, number: f64) -> Option<Datum> {
    match ty {
        Type::F32 => Some(Datum::F32(number as f32)),
        Type::F64 => Some(Datum::F64(number)),
        _ => None,
    }
}

pub(super) fn from_bits(ty: Type, bits: u64) -> Option<Datum> {
    match ty {
        Type::F32 => Some(Datum::F32(f32::from_bits(bits as u32))),
        Type::F64 => Some(Datum::F64(f64::from_bits(bits))),
        _ => None,
    }
}

/// A float as C's `%g` writes it.
pub(super) fn text(datum: &Datum) -> Option<String> {
    let number = widened(datum)?;
    let scientific = format!("{number:.5e}");
    let Some((digits, exponent)) = scientific.split_once('e') else {
        return Some(scientific.to_lowercase());
    };
    let exponent: i32 = exponent.parse().ok()?;
    let trimmed = |digits: &str| match digits.contains('.') {
        true => digits.trim_end_matches('0').trim_end_matches('.').to_owned(),
        false => digits.to_owned(),
    };
    Some(match exponent {
        -4..6 => trimmed(&format!("{number:.*}", (5 - exponent) as usize)),
        _ => format!("{}e{exponent:+03}", trimmed(digits)),
    })
}
