//! Float arithmetic and comparison.
//!
//! An op that would make a NaN does not fold: the bits of that NaN differ between targets.

use std::cmp::Ordering;

use regionflow_framework::{Constant, Int, Meaning};

use super::{binary, comparison, keyword};
use crate::Float;
use crate::define::{AttrRule, OpDef, TypeRule};

pub(in crate::dialects) const FASTMATH: AttrRule = AttrRule::flags(
    "#arith.fastmath",
    &["none", "reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn", "fast"],
    Some("none"),
);

const PREDICATES: &[&str] = &[
    "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule",
    "une", "uno", "true",
];

#[derive(Clone, Copy, PartialEq)]
enum Operation {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    /// The operand on this side of the other, where a NaN wins and zeros are ordered by sign.
    Extreme(Ordering),
    /// The operand on this side of the other, where a NaN loses and either zero may win.
    ExtremeNumber(Ordering),
}

const BINARY: [(&str, Operation); 9] = [
    ("addf", Operation::Add),
    ("subf", Operation::Sub),
    ("mulf", Operation::Mul),
    ("divf", Operation::Div),
    ("remf", Operation::Rem),
    ("maximumf", Operation::Extreme(Ordering::Greater)),
    ("minimumf", Operation::Extreme(Ordering::Less)),
    ("maxnumf", Operation::ExtremeNumber(Ordering::Greater)),
    ("minnumf", Operation::ExtremeNumber(Ordering::Less)),
];

pub(super) fn ops() -> impl Iterator<Item = OpDef> {
    let finish =
        |def: OpDef| def.result("result", TypeRule::FLOAT_LIKE).attr("fastmath", FASTMATH).pure();
    let arithmetic = BINARY.map(|(name, operation)| {
        finish(binary(name, "result"))
            .format("$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)")
            .fold(move |_, _, _, operands| {
                let (format, [a, b]) = two_floats(operands)?;
                let bits = with_semantics!(format, F => operation.apply::<F>(a, b))??;
                Float::from_bits(format, bits).to_constant()
            })
    });
    let negate = finish(OpDef::new("arith.negf").operand("operand", TypeRule::SameAs("result")))
        .format("$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)")
        .fold(|_, _, _, operands| {
            let operand = Float::from_constant(operands.first()?)?;
            let bits = operand.bits()?;
            let bits = with_semantics!(operand.format(), F => negate::<F>(bits))?;
            Float::from_bits(operand.format(), bits).to_constant()
        });
    let compare = comparison("arith.cmpf", TypeRule::FLOAT_LIKE, PREDICATES)
        .attr("fastmath", FASTMATH)
        .format("$predicate `,` $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)")
        .meaning(|m, op, _| match keyword(m, op, 0).map(|position| PREDICATES[position]) {
            Some(word @ ("true" | "false")) => Int::from(word == "true").into(),
            _ => Meaning::Unknown,
        })
        .fold(|m, op, _, operands| {
            let (format, [a, b]) = two_floats(operands)?;
            let order = with_semantics!(format, F => compare::<F>(a, b))?;
            Some(Constant::Int(holds(PREDICATES[keyword(m, op, 0)?], order).into()))
        });
    arithmetic.into_iter().chain([negate, compare])
}

fn two_floats(operands: &[Constant]) -> Option<(crate::FloatType, [u128; 2])> {
    let [a, b] = operands else { return None };
    let (a, b) = (Float::from_constant(a)?, Float::from_constant(b)?);
    Some((a.format(), [a.bits()?, b.bits()?]))
}

fn negate<F: rustc_apfloat::Float>(bits: u128) -> u128 {
    (-F::from_bits(bits)).to_bits()
}

fn compare<F: rustc_apfloat::Float>(a: u128, b: u128) -> Option<Ordering> {
    F::from_bits(a).partial_cmp(&F::from_bits(b))
}

fn holds(predicate: &str, order: Option<Ordering>) -> bool {
    let Some(order) = order else { return predicate == "true" || predicate.starts_with('u') };
    match &predicate[1..] {
        "eq" => order.is_eq(),
        "gt" => order.is_gt(),
        "ge" => order.is_ge(),
        "lt" => order.is_lt(),
        "le" => order.is_le(),
        "ne" => order.is_ne(),
        _ => matches!(predicate, "ord" | "true"),
    }
}

impl Operation {
    fn apply<F: rustc_apfloat::Float>(self, a: u128, b: u128) -> Option<u128> {
        let (a, b) = (F::from_bits(a), F::from_bits(b));
        let by_sign = b.is_negative().cmp(&a.is_negative());
        let result = match self {
            Self::Add => (a + b).value,
            Self::Sub => (a - b).value,
            Self::Mul => (a * b).value,
            Self::Div => (a / b).value,
            Self::Rem => a.c_fmod(b).value,
            Self::Extreme(side) => {
                if a.partial_cmp(&b)?.then(by_sign) == side {
                    a
                } else {
                    b
                }
            }
            Self::ExtremeNumber(side) => match a.partial_cmp(&b) {
                None if a.is_signaling() || b.is_signaling() => return None,
                None => {
                    if a.is_nan() {
                        b
                    } else {
                        a
                    }
                }
                Some(Ordering::Equal) if by_sign.is_ne() => return None,
                Some(order) => {
                    if order == side {
                        a
                    } else {
                        b
                    }
                }
            },
        };
        (!result.is_nan()).then(|| result.to_bits())
    }
}
