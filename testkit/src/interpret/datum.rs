//! The values of a running program.

use std::fmt;
use std::rc::Rc;

use num_bigint::{BigInt, Sign};
use regionflow_framework::Int;
use regionflow_ir::Op;

use super::{Ending, Fault, Step, View, undefined};

/// What an SSA value or a cell of memory holds.
///
/// Two floats are equal if their bits are: `0.0` differs from `-0.0`, and a NaN equals itself.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Datum {
    /// An integer or an index.
    Int(Integer),
    /// An `f32`.
    F32(f32),
    /// An `f64`.
    F64(f64),
    /// Poison, and the op that made it. Memory that was never written holds its allocation's poison.
    Poison(Op),
    /// The elements of a vector or a tensor, in row-major order. Each may be poison by itself.
    Vector(Rc<[Datum]>),
    /// A memref.
    MemRef(Rc<View>),
    /// The address of the function that this op defines.
    Function(Op),
}

impl PartialEq for Datum {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Int(a), Self::Int(b)) => a == b,
            (Self::F32(a), Self::F32(b)) => a.to_bits() == b.to_bits(),
            (Self::F64(a), Self::F64(b)) => a.to_bits() == b.to_bits(),
            (Self::Poison(a), Self::Poison(b)) | (Self::Function(a), Self::Function(b)) => a == b,
            (Self::Vector(a), Self::Vector(b)) => a == b,
            (Self::MemRef(a), Self::MemRef(b)) => a == b,
            _ => false,
        }
    }
}

impl Datum {
    /// The integer of `width` bits that is congruent to `number`.
    pub fn int(width: u32, number: impl Into<BigInt>) -> Self {
        Self::Int(Integer::wrapping(width, number.into()))
    }

    /// The elements of a vector, or else the datum itself.
    pub fn elements(&self) -> &[Self] {
        match self {
            Self::Vector(elements) => elements,
            scalar => std::slice::from_ref(scalar),
        }
    }

    /// The integers among the [`elements`](Self::elements), in the form that analyses use.
    pub fn ints(&self) -> impl Iterator<Item = Int> {
        self.elements().iter().filter_map(|element| match element {
            Self::Int(integer) => Some(Int::from_big(integer.width, &integer.unsigned)),
            _ => None,
        })
    }

    /// The integer on which the behaviour of `op` depends.
    pub(super) fn decisive(&self, op: Op) -> Step<&Integer> {
        match self {
            Self::Int(integer) => Ok(integer),
            other => Err(other.misused(op)),
        }
    }

    /// The end of a run in which `op` needs something other than this datum.
    pub(super) fn misused(&self, op: Op) -> Ending {
        match *self {
            Self::Poison(origin) => {
                Ending::Undefined(Fault { op, cause: "a use of poison", poison_from: Some(origin) })
            }
            _ => undefined(op, "an operand of the wrong type"),
        }
    }
}

impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(integer) if integer.width == 1 => integer.unsigned.fmt(f),
            Self::Int(integer) => integer.signed().fmt(f),
            Self::F32(number) => write!(f, "{number:?}"),
            Self::F64(number) => write!(f, "{number:?}"),
            Self::Poison(_) => f.write_str("poison"),
            Self::Vector(elements) => {
                let elements: Vec<_> = elements.iter().map(Self::to_string).collect();
                write!(f, "[{}]", elements.join(", "))
            }
            Self::MemRef(view) => write!(f, "a view of buffer {}", view.buffer),
            Self::Function(_) => f.write_str("a function"),
        }
    }
}

/// Some bits, which an op may read as a signed or as an unsigned number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Integer {
    width: u32,
    unsigned: BigInt,
}

impl Integer {
    pub(super) fn wrapping(width: u32, number: BigInt) -> Self {
        let unsigned = match number.sign() {
            Sign::Plus | Sign::NoSign if number.bits() <= width.into() => number,
            // Machine words spare the long runs an allocation for each op.
            sign if width <= 64 => {
                let low = number.iter_u64_digits().next().unwrap_or(0);
                let low = if sign == Sign::Minus { low.wrapping_neg() } else { low };
                (low & ((1u128 << width) - 1) as u64).into()
            }
            _ => number & ((BigInt::from(1) << width) - 1),
        };
        Self { width, unsigned }
    }

    /// The number of bits.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The bits as an unsigned number.
    pub fn unsigned(&self) -> BigInt {
        self.unsigned.clone()
    }

    /// The bits as a number in two's complement.
    pub fn signed(&self) -> BigInt {
        let is_negative = self.width > 0 && self.unsigned.bits() == u64::from(self.width);
        match self.unsigned.iter_u64_digits().next() {
            _ if !is_negative => self.unsigned(),
            Some(bits) if self.width <= 64 => ((bits | u64::MAX << (self.width - 1)) as i64).into(),
            _ => &self.unsigned - (BigInt::from(1) << self.width),
        }
    }

    pub(super) fn is_true(&self) -> bool {
        self.unsigned != BigInt::ZERO
    }

    pub(super) fn read(&self, reading: Reading) -> BigInt {
        match reading {
            Reading::Signed => self.signed(),
            Reading::Unsigned => self.unsigned(),
        }
    }
}

/// How an op reads the bits of an integer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reading {
    Signed,
    Unsigned,
}

impl Reading {
    /// Whether `width` bits, read this way, can be `number`.
    pub fn fits(self, width: u32, number: &BigInt) -> bool {
        Integer::wrapping(width, number.clone()).read(self) == *number
    }
}
