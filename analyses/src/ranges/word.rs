//! The numbers that the domains compute with: machine words up to 64 bits, `BigInt` beyond.
//!
//! Every value and bit mask is kept sign-extended, as if it had infinitely many bits, so the two
//! kinds of number behave alike and each transfer function is written once.

use std::fmt::Debug;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive};
use regionflow_framework::Int;

/// Euclid's algorithm gives up after this many steps, which are enough for 128 bits.
pub(super) const EUCLID_STEPS: u32 = 190;

/// A signed integer in two's complement. Callers see to it that arithmetic does not overflow.
pub(super) trait Number: Clone + Ord + Debug {
    fn of(value: i64) -> Self;
    fn is(&self, value: i64) -> bool;
    fn is_below_zero(&self) -> bool;
    fn plus(&self, other: &Self) -> Self;
    fn minus(&self, other: &Self) -> Self;
    fn times(&self, other: &Self) -> Self;
    /// The quotient by a positive divisor, rounded down, and the remainder.
    fn divide(&self, divisor: &Self) -> (Self, Self);
    fn and(&self, other: &Self) -> Self;
    fn or(&self, other: &Self) -> Self;
    fn xor(&self, other: &Self) -> Self;
    fn not(&self) -> Self;
    fn shl(&self, amount: u32) -> Self;
    fn shr(&self, amount: u32) -> Self;
    /// The low `width` bits, sign-extended.
    fn wrap(&self, width: u32) -> Self;
    /// The position after the highest set bit of a number that is not negative.
    fn length(&self) -> u32;
    /// The position of the lowest set bit, or `u32::MAX` for zero.
    fn twos(&self) -> u32;
    /// The number of set bits of a number that is not negative.
    fn population(&self) -> u32;
    /// A number that is known to be small and not negative.
    fn small(&self) -> u32;

    #[inline]
    fn power(exponent: u32) -> Self {
        Self::of(1).shl(exponent)
    }

    /// A mask of the low `count` bits.
    #[inline]
    fn low_bits(count: u32) -> Self {
        Self::of(-1).shl(count).not()
    }

    #[inline]
    fn signed_max(width: u32) -> Self {
        Self::low_bits(width.saturating_sub(1))
    }

    #[inline]
    fn signed_min(width: u32) -> Self {
        if width == 0 { Self::of(0) } else { Self::of(-1).shl(width - 1) }
    }

    #[inline]
    fn offset(&self, amount: i64) -> Self {
        self.plus(&Self::of(amount))
    }

    #[inline]
    fn negated(&self) -> Self {
        Self::of(0).minus(self)
    }

    #[inline]
    fn absolute(&self) -> Self {
        if self.is_below_zero() { self.negated() } else { self.clone() }
    }

    #[inline]
    fn without(&self, mask: &Self) -> Self {
        self.and(&mask.not())
    }

    /// The highest set bit and all below it.
    #[inline]
    fn smeared(&self) -> Self {
        Self::low_bits(self.length())
    }

    /// Whether a positive number is a power of two.
    #[inline]
    fn is_power(&self) -> bool {
        self.and(&self.offset(-1)).is(0)
    }

    #[inline]
    fn over(&self, divisor: &Self) -> Self {
        if divisor.is_power() { self.shr(divisor.twos()) } else { self.divide(divisor).0 }
    }

    #[inline]
    fn over_rounding_up(&self, divisor: &Self) -> Self {
        self.negated().over(divisor).negated()
    }

    #[inline]
    fn modulo(&self, divisor: &Self) -> Self {
        if divisor.is_power() { self.and(&divisor.offset(-1)) } else { self.divide(divisor).1 }
    }

    /// Whether `other` is a multiple of this number, which is not negative.
    #[inline]
    fn divides(&self, other: &Self) -> bool {
        if self.is(0) { other.is(0) } else { other.modulo(self).is(0) }
    }

    /// The greatest common divisor, or just its power of two for huge numbers that would take long.
    #[inline]
    fn common_divisor(&self, other: &Self) -> Self {
        if self.is(1) || other.is(0) {
            return self.absolute();
        }
        if other.is(1) || self.is(0) {
            return other.absolute();
        }
        euclid(other.absolute(), self.absolute())
    }
}

fn euclid<N: Number>(mut a: N, mut b: N) -> N {
    for _ in 0..EUCLID_STEPS {
        if b.is(0) {
            return a;
        }
        if b.is_power() {
            break;
        }
        (b, a) = (a.modulo(&b), b);
    }
    N::power(a.twos().min(b.twos()))
}

/// A number that facts are stored in.
pub(super) trait Word: Number {
    /// Holds the sum or the product of two words.
    type Exact: Number;

    fn exact(&self) -> Self::Exact;
    /// Drops the bits that a word has no room for.
    fn from_exact(exact: &Self::Exact) -> Self;
    fn from_int(value: &Int) -> Self;
    fn to_int(&self, width: u32) -> Int;
}

macro_rules! machine_number {
    ($type:ty) => {
        impl Number for $type {
            #[inline]
            fn of(value: i64) -> Self {
                value.into()
            }
            #[inline]
            fn is(&self, value: i64) -> bool {
                *self == Self::of(value)
            }
            #[inline]
            fn is_below_zero(&self) -> bool {
                *self < 0
            }
            #[inline]
            fn plus(&self, other: &Self) -> Self {
                self + other
            }
            #[inline]
            fn minus(&self, other: &Self) -> Self {
                self - other
            }
            #[inline]
            fn times(&self, other: &Self) -> Self {
                self * other
            }
            #[inline]
            fn divide(&self, divisor: &Self) -> (Self, Self) {
                // The processor divides 64 bits itself; 128 take a library call.
                match (i64::try_from(*self), i64::try_from(*divisor)) {
                    (Ok(a), Ok(b)) => (Self::of(a.div_euclid(b)), Self::of(a.rem_euclid(b))),
                    _ => (self.div_euclid(*divisor), self.rem_euclid(*divisor)),
                }
            }
            #[inline]
            fn and(&self, other: &Self) -> Self {
                self & other
            }
            #[inline]
            fn or(&self, other: &Self) -> Self {
                self | other
            }
            #[inline]
            fn xor(&self, other: &Self) -> Self {
                self ^ other
            }
            #[inline]
            fn not(&self) -> Self {
                !self
            }
            #[inline]
            fn shl(&self, amount: u32) -> Self {
                self.unbounded_shl(amount)
            }
            #[inline]
            fn shr(&self, amount: u32) -> Self {
                self.unbounded_shr(amount)
            }
            #[inline]
            fn wrap(&self, width: u32) -> Self {
                self.unbounded_shl(Self::BITS - width).unbounded_shr(Self::BITS - width)
            }
            #[inline]
            fn length(&self) -> u32 {
                Self::BITS - self.leading_zeros()
            }
            #[inline]
            fn twos(&self) -> u32 {
                if *self == 0 { u32::MAX } else { self.trailing_zeros() }
            }
            #[inline]
            fn population(&self) -> u32 {
                self.count_ones()
            }
            #[inline]
            fn small(&self) -> u32 {
                *self as u32
            }
        }
    };
}

machine_number!(i64);
machine_number!(i128);

impl Word for i64 {
    type Exact = i128;

    #[inline]
    fn exact(&self) -> i128 {
        (*self).into()
    }
    #[inline]
    fn from_exact(exact: &i128) -> Self {
        *exact as i64
    }
    #[inline]
    fn from_int(value: &Int) -> Self {
        value.to_i64().expect("a machine word is used for 64 bits at most")
    }
    #[inline]
    fn to_int(&self, width: u32) -> Int {
        Int::from_i64(width, *self)
    }
}

impl Number for BigInt {
    fn of(value: i64) -> Self {
        value.into()
    }
    fn is(&self, value: i64) -> bool {
        self.to_i64() == Some(value)
    }
    fn is_below_zero(&self) -> bool {
        self.is_negative()
    }
    fn plus(&self, other: &Self) -> Self {
        self + other
    }
    fn minus(&self, other: &Self) -> Self {
        self - other
    }
    fn times(&self, other: &Self) -> Self {
        self * other
    }
    fn divide(&self, divisor: &Self) -> (Self, Self) {
        self.div_mod_floor(divisor)
    }
    fn and(&self, other: &Self) -> Self {
        self & other
    }
    fn or(&self, other: &Self) -> Self {
        self | other
    }
    fn xor(&self, other: &Self) -> Self {
        self ^ other
    }
    fn not(&self) -> Self {
        !self
    }
    fn shl(&self, amount: u32) -> Self {
        self << amount
    }
    fn shr(&self, amount: u32) -> Self {
        self >> amount
    }
    fn wrap(&self, width: u32) -> Self {
        let low = self & Self::low_bits(width);
        if width > 0 && low.bit((width - 1).into()) { low - Self::power(width) } else { low }
    }
    fn length(&self) -> u32 {
        self.bits() as u32
    }
    fn twos(&self) -> u32 {
        self.trailing_zeros().map_or(u32::MAX, |count| count as u32)
    }
    fn population(&self) -> u32 {
        self.magnitude().count_ones() as u32
    }
    fn small(&self) -> u32 {
        self.to_u32().unwrap_or(u32::MAX)
    }
}

impl Word for BigInt {
    type Exact = Self;

    fn exact(&self) -> Self {
        self.clone()
    }
    fn from_exact(exact: &Self) -> Self {
        exact.clone()
    }
    fn from_int(value: &Int) -> Self {
        value.to_signed()
    }
    fn to_int(&self, width: u32) -> Int {
        Int::from_big(width, self)
    }
}
