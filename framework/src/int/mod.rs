//! Fixed-width integers, and the operations on them that programs describe.

mod op;
mod predicate;
#[cfg(test)]
mod tests;

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Neg, Not, Sub};

use num_bigint::{BigInt, BigUint};
use num_traits::{One, ToPrimitive, Zero};

pub use op::{Flags, IntOp};
pub use predicate::{Predicate, Relation};

/// An integer of any width, neither signed nor unsigned, like LLVM's `APInt`.
///
/// Operators work on references, wrap, and need equal widths. Up to 64 bits stay inline.
///
/// ```
/// use regionflow_framework::Int;
///
/// let sum = &Int::from_i64(8, 100) + &Int::from_i64(8, 100);
/// assert_eq!((sum.to_i64(), sum.to_u64()), (Some(-56), Some(200)));
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Int(Repr);

/// The bits above the width are always zero.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    Inline { width: u32, bits: u64 },
    Wide { width: u32, bits: Box<BigUint> },
}

use Repr::{Inline, Wide};

fn wide_mask(width: u32) -> BigUint {
    (BigUint::one() << width) - 1u8
}

impl Int {
    /// The low `width` bits of `value`, extended with zeros.
    #[inline]
    pub fn from_u64(width: u32, value: u64) -> Self {
        match width {
            0 => Self(Inline { width, bits: 0 }),
            1..=64 => Self(Inline { width, bits: value & (u64::MAX >> (64 - width)) }),
            _ => Self(Wide { width, bits: Box::new(value.into()) }),
        }
    }

    /// The low `width` bits of `value`, extended with its sign.
    #[inline]
    pub fn from_i64(width: u32, value: i64) -> Self {
        if width <= 64 {
            Self::from_u64(width, value as u64)
        } else {
            Self::from_big(width, &value.into())
        }
    }

    /// The low `width` bits of `value` in two's complement.
    pub fn from_big(width: u32, value: &BigInt) -> Self {
        let magnitude = Self::from_bits(width, value.magnitude().clone());
        if value.sign() == num_bigint::Sign::Minus { -&magnitude } else { magnitude }
    }

    fn from_bits(width: u32, mut bits: BigUint) -> Self {
        if width <= 64 {
            return Self::from_u64(width, bits.iter_u64_digits().next().unwrap_or(0));
        }
        if bits.bits() > u64::from(width) {
            bits &= wide_mask(width);
        }
        Self(Wide { width, bits: Box::new(bits) })
    }

    /// Zero.
    #[inline]
    pub fn zero(width: u32) -> Self {
        Self::from_u64(width, 0)
    }

    /// One, or zero when there are no bits.
    #[inline]
    pub fn one(width: u32) -> Self {
        Self::from_u64(width, 1)
    }

    /// Every bit set: minus one, and the unsigned maximum.
    #[inline]
    pub fn all_ones(width: u32) -> Self {
        if width <= 64 {
            Self::from_u64(width, u64::MAX)
        } else {
            Self::from_bits(width, wide_mask(width))
        }
    }

    /// The least signed value.
    pub fn signed_min(width: u32) -> Self {
        Self::one(width).shift_left(width.saturating_sub(1))
    }

    /// The greatest signed value.
    pub fn signed_max(width: u32) -> Self {
        !&Self::signed_min(width)
    }

    /// The number of bits.
    #[inline]
    pub fn width(&self) -> u32 {
        let (Inline { width, .. } | Wide { width, .. }) = self.0;
        width
    }

    /// Whether no bit is set.
    #[inline]
    pub fn is_zero(&self) -> bool {
        match &self.0 {
            Inline { bits, .. } => *bits == 0,
            Wide { bits, .. } => bits.is_zero(),
        }
    }

    /// Whether every bit is set.
    pub fn is_all_ones(&self) -> bool {
        self.count_ones() == self.width()
    }

    /// Whether the top bit is set.
    #[inline]
    pub fn is_negative(&self) -> bool {
        match &self.0 {
            Inline { width, bits } => *width > 0 && bits >> (width - 1) == 1,
            Wide { width, bits } => bits.bit(u64::from(width - 1)),
        }
    }

    /// The unsigned value, if it fits.
    #[inline]
    pub fn to_u64(&self) -> Option<u64> {
        match &self.0 {
            Inline { bits, .. } => Some(*bits),
            Wide { bits, .. } => bits.to_u64(),
        }
    }

    /// The signed value, if it fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match self.0 {
            Inline { width: 0, .. } => Some(0),
            Inline { width, bits } => Some((bits << (64 - width)) as i64 >> (64 - width)),
            Wide { .. } => self.to_signed().to_i64(),
        }
    }

    /// The unsigned value.
    pub fn to_unsigned(&self) -> BigInt {
        self.bits().into()
    }

    /// The signed value.
    pub fn to_signed(&self) -> BigInt {
        if self.is_negative() { -(-self).to_unsigned() } else { self.to_unsigned() }
    }

    fn bits(&self) -> BigUint {
        match &self.0 {
            Inline { bits, .. } => (*bits).into(),
            Wide { bits, .. } => (**bits).clone(),
        }
    }

    /// Compares as unsigned.
    #[inline]
    pub fn cmp_unsigned(&self, other: &Self) -> Ordering {
        match (&self.0, &other.0) {
            (Inline { bits: a, .. }, Inline { bits: b, .. }) => a.cmp(b),
            (Wide { bits: a, .. }, Wide { bits: b, .. }) => a.cmp(b),
            _ => self.bits().cmp(&other.bits()),
        }
    }

    /// Compares as signed.
    #[inline]
    pub fn cmp_signed(&self, other: &Self) -> Ordering {
        other.is_negative().cmp(&self.is_negative()).then_with(|| self.cmp_unsigned(other))
    }

    /// Truncates, or extends with zeros.
    pub fn resize_unsigned(&self, width: u32) -> Self {
        match self.0 {
            Inline { bits, .. } => Self::from_u64(width, bits),
            Wide { .. } => Self::from_bits(width, self.bits()),
        }
    }

    /// Truncates, or extends with the sign.
    pub fn resize_signed(&self, width: u32) -> Self {
        if self.is_negative() {
            !&(!self).resize_unsigned(width)
        } else {
            self.resize_unsigned(width)
        }
    }

    /// Shifts left. An amount of the width or more gives zero.
    pub fn shift_left(&self, amount: u32) -> Self {
        match &self.0 {
            _ if amount >= self.width() => Self::zero(self.width()),
            Inline { width, bits } => Self::from_u64(*width, bits << amount),
            Wide { width, bits } => Self::from_bits(*width, &**bits << amount),
        }
    }

    /// Shifts right, filling with zeros.
    pub fn shift_right_unsigned(&self, amount: u32) -> Self {
        match &self.0 {
            Inline { width, bits } => Self::from_u64(*width, bits.unbounded_shr(amount)),
            Wide { width, bits } => Self::from_bits(*width, &**bits >> amount),
        }
    }

    /// Shifts right, filling with the sign.
    pub fn shift_right_signed(&self, amount: u32) -> Self {
        if self.is_negative() {
            !&(!self).shift_right_unsigned(amount)
        } else {
            self.shift_right_unsigned(amount)
        }
    }

    /// The magnitude, to be read as unsigned.
    pub fn abs(&self) -> Self {
        if self.is_negative() { -self } else { self.clone() }
    }

    /// The unsigned quotient and remainder, unless the divisor is zero.
    pub fn div_rem_unsigned(&self, divisor: &Self) -> Option<(Self, Self)> {
        (!divisor.is_zero()).then(|| {
            (
                self.zip(divisor, |a, b| a / b, |a, b| a / b),
                self.zip(divisor, |a, b| a % b, |a, b| a % b),
            )
        })
    }

    /// The number of zeros above the highest set bit.
    pub fn leading_zeros(&self) -> u32 {
        match &self.0 {
            Inline { width, bits } => bits.leading_zeros() - (64 - width),
            Wide { width, bits } => width - bits.bits() as u32,
        }
    }

    /// The number of zeros below the lowest set bit.
    pub fn trailing_zeros(&self) -> u32 {
        match &self.0 {
            Inline { width, bits } => bits.trailing_zeros().min(*width),
            Wide { width, bits } => bits.trailing_zeros().map_or(*width, |count| count as u32),
        }
    }

    /// The number of set bits.
    pub fn count_ones(&self) -> u32 {
        match &self.0 {
            Inline { bits, .. } => bits.count_ones(),
            Wide { bits, .. } => bits.count_ones() as u32,
        }
    }

    #[inline]
    fn zip(
        &self,
        other: &Self,
        inline: impl FnOnce(u64, u64) -> u64,
        wide: impl FnOnce(&BigUint, &BigUint) -> BigUint,
    ) -> Self {
        match (&self.0, &other.0) {
            (Inline { width, bits: a }, Inline { width: same, bits: b }) if width == same => {
                Self::from_u64(*width, inline(*a, *b))
            }
            (Wide { width, bits: a }, Wide { width: same, bits: b }) if width == same => {
                Self::from_bits(*width, wide(a, b))
            }
            _ => panic!("widths differ: {self:?} and {other:?}"),
        }
    }
}

macro_rules! binary_operators {
    ($($name:ident :: $method:ident = $inline:ident;)*) => {$(
        impl $name for &Int {
            type Output = Int;

            #[inline]
            fn $method(self, other: &Int) -> Int {
                self.zip(other, u64::$inline, |a, b| a.$method(b))
            }
        }
    )*};
}

binary_operators! {
    Add::add = wrapping_add;
    Mul::mul = wrapping_mul;
    BitAnd::bitand = bitand;
    BitOr::bitor = bitor;
    BitXor::bitxor = bitxor;
}

impl Sub for &Int {
    type Output = Int;

    #[inline]
    fn sub(self, other: &Int) -> Int {
        self.zip(other, u64::wrapping_sub, |a, b| (BigUint::one() << self.width()) + a - b)
    }
}

impl Neg for &Int {
    type Output = Int;

    #[inline]
    fn neg(self) -> Int {
        &Int::zero(self.width()) - self
    }
}

impl Not for &Int {
    type Output = Int;

    #[inline]
    fn not(self) -> Int {
        self ^ &Int::all_ones(self.width())
    }
}

impl From<bool> for Int {
    #[inline]
    fn from(truth: bool) -> Self {
        Self::from_u64(1, truth.into())
    }
}

/// The signed value, or `true` or `false` for one bit.
impl fmt::Display for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_i64() {
            Some(value) if self.width() == 1 => (value != 0).fmt(f),
            Some(value) => value.fmt(f),
            None => self.to_signed().fmt(f),
        }
    }
}

impl fmt::Debug for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}:i{}", self.width())
    }
}
