//! The integer kinds of `memref.atomic_rmw` and of the reductions of `affine.parallel`.

use num_bigint::BigInt;
use regionflow_ir::{Attr, Module, Op, Type};

use super::integers::IntegerOp;
use super::{Datum, Step};

/// A way to combine an old value with a new one: the name of an `arith` op, or `assign`.
#[derive(Clone, Copy)]
pub(super) struct Reduction(&'static str);

impl Reduction {
    /// The kind that `attr` numbers, unless it is one on floats.
    pub fn of(module: &Module, attr: Attr) -> Option<Self> {
        Some(Self(match module.as_i64(attr)? {
            1 => "addi",
            2 => "andi",
            3 => "assign",
            6 => "maxsi",
            7 => "maxui",
            10 => "minsi",
            11 => "minui",
            13 => "muli",
            14 => "ori",
            15 => "xori",
            _ => return None,
        }))
    }

    /// The result of reducing no values of type `ty`.
    pub fn identity(self, module: &Module, ty: Type) -> Option<Datum> {
        let width = module.int_width(ty)?;
        let sign_bit = BigInt::from(1) << width.checked_sub(1)?;
        let number = match self.0 {
            "assign" => return None,
            "andi" | "minui" => BigInt::from(-1),
            "muli" => BigInt::from(1),
            "maxsi" => sign_bit,
            "minsi" => sign_bit - 1,
            _ => BigInt::ZERO,
        };
        Some(Datum::int(width, number))
    }

    pub fn apply(self, module: &Module, op: Op, old: &Datum, new: &Datum) -> Step<Datum> {
        match new {
            Datum::Int(integer) if self.0 != "assign" => {
                IntegerOp { module, op, name: self.0, result: 0, width: integer.width() }
                    .evaluate(&[old, new])
            }
            _ => Ok(new.clone()),
        }
    }
}
