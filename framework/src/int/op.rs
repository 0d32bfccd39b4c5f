//! The integer operations that a program can describe, and their exact results.

use super::{Int, Predicate};

/// An operation on integers. `S` reads the operands as signed and `U` as unsigned.
///
/// Operands and result have one width unless stated. Arithmetic wraps. There is no result (poison,
/// or undefined behaviour) for a zero divisor, a signed quotient that overflows, a shift by the
/// width or more, or a broken [`Flags`] promise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IntOp {
    /// Sum.
    Add,
    /// Difference.
    Sub,
    /// Product.
    Mul,
    /// Signed quotient, rounded towards zero.
    DivS,
    /// Unsigned quotient, rounded down.
    DivU,
    /// Signed quotient, rounded up.
    CeilDivS,
    /// Unsigned quotient, rounded up.
    CeilDivU,
    /// Signed quotient, rounded down.
    FloorDivS,
    /// Signed remainder, with the dividend's sign. The minimum by minus one gives zero.
    RemS,
    /// Unsigned remainder.
    RemU,
    /// Signed remainder that is never negative, as an affine `mod`. The divisor must be positive.
    Mod,
    /// Bitwise and.
    And,
    /// Bitwise or.
    Or,
    /// Bitwise exclusive or.
    Xor,
    /// Shift left.
    Shl,
    /// Shift right, filling with the sign.
    ShrS,
    /// Shift right, filling with zeros.
    ShrU,
    /// Signed minimum.
    MinS,
    /// Unsigned minimum.
    MinU,
    /// Signed maximum.
    MaxS,
    /// Unsigned maximum.
    MaxU,
    /// A comparison, with a one-bit result.
    Compare(Predicate),
    /// The second operand if the one-bit first is true, else the third. The arms may have any type.
    Select,
    /// One operand, truncated or sign-extended to the result's width.
    ResizeS,
    /// One operand, truncated or zero-extended to the result's width.
    ResizeU,
    /// The magnitude of one operand. That of the minimum is the minimum.
    Abs,
    /// The number of leading zeros of one operand.
    LeadingZeros,
    /// The number of trailing zeros of one operand.
    TrailingZeros,
    /// The number of set bits of one operand.
    CountOnes,
}

bitflags::bitflags! {
    /// What an op promises about its operands. Its result is poison where a promise is broken.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u8 {
        /// An add, subtract, multiply, left shift, magnitude or resize keeps its exact signed value.
        const NSW = 1;
        /// An add, subtract, multiply, left shift or resize keeps its exact unsigned value.
        const NUW = 2;
        /// A division or right shift discards only zeros.
        const EXACT = 4;
        /// The operands of an or have no set bit in common.
        const DISJOINT = 8;
        /// The operand of a resize is not negative.
        const NON_NEGATIVE = 16;
        /// Not a promise: the operands are 64 bits wide here, but may be 32 on the target. The op
        /// folds only where [`IntOp::evaluate_portably`] has an answer.
        const PORTABLE = 32;
    }
}

use IntOp::*;

impl IntOp {
    /// The number of operands.
    pub fn arity(self) -> usize {
        match self {
            ResizeS | ResizeU | Abs | LeadingZeros | TrailingZeros | CountOnes => 1,
            Select => 3,
            _ => 2,
        }
    }

    /// Whether exchanging the two operands changes nothing.
    pub fn is_commutative(self) -> bool {
        matches!(self, Add | Mul | And | Or | Xor | MinS | MinU | MaxS | MaxU)
            || matches!(self, Compare(Predicate::Eq | Predicate::Ne))
    }

    /// The comparison under which a minimum or a maximum gives its left operand.
    pub fn picks_left(self) -> Option<Predicate> {
        match self {
            MinS => Some(Predicate::Sle),
            MinU => Some(Predicate::Ule),
            MaxS => Some(Predicate::Sge),
            MaxU => Some(Predicate::Uge),
            _ => None,
        }
    }

    /// Whether the op takes operands of these widths and gives `width` bits.
    pub fn accepts(self, operands: &[u32], width: u32) -> bool {
        match (self, operands) {
            (Compare(_), [left, right]) => left == right && width == 1,
            (Select, [1, left, right]) => *left == width && *right == width,
            (ResizeS | ResizeU, [_]) => true,
            (Compare(_) | Select, _) => false,
            _ => operands.len() == self.arity() && operands.iter().all(|&each| each == width),
        }
    }

    /// The result, of `width` bits, or `None` where there is none.
    pub fn evaluate(self, flags: Flags, operands: &[&Int], width: u32) -> Option<Int> {
        match *operands {
            [a] if self.accepts(&[a.width()], width) => self.unary(flags, a, width),
            [a, b] if self.accepts(&[a.width(), b.width()], width) => {
                self.binary(a, b).filter(|result| self.keeps_promises(flags, a, b, result))
            }
            [condition, a, b] if self == Select => {
                Some(if condition.is_zero() { b } else { a }.clone())
            }
            _ => None,
        }
    }

    /// As [`evaluate`](Self::evaluate), but under [`Flags::PORTABLE`] only a result that a 32-bit
    /// target, given the truncated operands, agrees with.
    pub fn evaluate_portably(self, flags: Flags, operands: &[&Int], width: u32) -> Option<Int> {
        let result = self.evaluate(flags, operands, width)?;
        if !flags.contains(Flags::PORTABLE) {
            return Some(result);
        }
        let narrow: Vec<_> = operands.iter().map(|operand| operand.resize_unsigned(32)).collect();
        let width = if matches!(self, Compare(_) | ResizeS | ResizeU) { width } else { 32 };
        let on_target = self.evaluate(flags, &narrow.iter().collect::<Vec<_>>(), width)?;
        (on_target == result.resize_unsigned(width)).then_some(result)
    }

    fn unary(self, flags: Flags, a: &Int, width: u32) -> Option<Int> {
        let count = |count: u32| Some(Int::from_u64(width, count.into()));
        match self {
            Abs => {
                Some(a.abs()).filter(|result| !(flags.contains(Flags::NSW) && result.is_negative()))
            }
            LeadingZeros => count(a.leading_zeros()),
            TrailingZeros => count(a.trailing_zeros()),
            CountOnes => count(a.count_ones()),
            _ => {
                let result =
                    if self == ResizeS { a.resize_signed(width) } else { a.resize_unsigned(width) };
                let broken = flags.contains(Flags::NSW) && result.to_signed() != a.to_signed()
                    || flags.contains(Flags::NUW) && result.to_unsigned() != a.to_unsigned()
                    || flags.contains(Flags::NON_NEGATIVE) && a.is_negative();
                (!broken).then_some(result)
            }
        }
    }

    fn binary(self, a: &Int, b: &Int) -> Option<Int> {
        let pick = |first: bool| if first { a.clone() } else { b.clone() };
        Some(match self {
            Add => a + b,
            Sub => a - b,
            Mul => a * b,
            DivU => a.div_rem_unsigned(b)?.0,
            RemU => a.div_rem_unsigned(b)?.1,
            CeilDivU => {
                let (quotient, remainder) = a.div_rem_unsigned(b)?;
                &quotient + &Int::from_u64(a.width(), (!remainder.is_zero()).into())
            }
            DivS | CeilDivS | FloorDivS | RemS | Mod => return self.divide_signed(a, b),
            And => a & b,
            Or => a | b,
            Xor => a ^ b,
            Shl => a.shift_left(shift_amount(b)?),
            ShrS => a.shift_right_signed(shift_amount(b)?),
            ShrU => a.shift_right_unsigned(shift_amount(b)?),
            MinS => pick(a.cmp_signed(b).is_le()),
            MinU => pick(a.cmp_unsigned(b).is_le()),
            MaxS => pick(a.cmp_signed(b).is_ge()),
            MaxU => pick(a.cmp_unsigned(b).is_ge()),
            Compare(predicate) => predicate.holds(a, b).into(),
            Select | ResizeS | ResizeU | Abs | LeadingZeros | TrailingZeros | CountOnes => {
                return None;
            }
        })
    }

    fn divide_signed(self, a: &Int, b: &Int) -> Option<Int> {
        let (mut quotient, remainder) = a.abs().div_rem_unsigned(&b.abs())?;
        let negative = a.is_negative() != b.is_negative();
        match self {
            RemS => Some(if a.is_negative() { -&remainder } else { remainder }),
            Mod if b.is_negative() => None,
            Mod => Some(if a.is_negative() && !remainder.is_zero() {
                b - &remainder
            } else {
                remainder
            }),
            _ => {
                let away_from_zero = self == if negative { FloorDivS } else { CeilDivS };
                if away_from_zero && !remainder.is_zero() {
                    quotient = &quotient + &Int::one(a.width());
                }
                if negative {
                    Some(-&quotient)
                } else {
                    (!quotient.is_negative()).then_some(quotient)
                }
            }
        }
    }

    fn keeps_promises(self, flags: Flags, a: &Int, b: &Int, result: &Int) -> bool {
        let is_exact = |read: fn(&Int) -> num_bigint::BigInt| match self {
            Add => read(a) + read(b) == read(result),
            Sub => read(a) - read(b) == read(result),
            Mul => read(a) * read(b) == read(result),
            Shl => shift_amount(b).is_some_and(|amount| read(a) << amount == read(result)),
            _ => true,
        };
        let discards_zeros = || match self {
            DivS | DivU => result * b == *a,
            ShrS | ShrU => shift_amount(b).is_some_and(|amount| a.trailing_zeros() >= amount),
            _ => true,
        };
        (!flags.contains(Flags::NSW) || is_exact(Int::to_signed))
            && (!flags.contains(Flags::NUW) || is_exact(Int::to_unsigned))
            && (!flags.contains(Flags::EXACT) || discards_zeros())
            && (!flags.contains(Flags::DISJOINT) || self != Or || (a & b).is_zero())
    }
}

fn shift_amount(amount: &Int) -> Option<u32> {
    amount.to_u64().filter(|&bits| bits < amount.width().into()).map(|bits| bits as u32)
}
