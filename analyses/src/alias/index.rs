//! Indices and byte offsets: their arithmetic, their bounds, and when two of them cannot meet.

use regionflow_framework::{Bounds, IntOp};

use super::Trip;
use super::sums::{Sum, Sums};

/// Differences are compared in this many bits, so that they hold on 32-bit targets too.
const ADDRESS_BITS: u32 = 32;

/// Inclusive signed bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Interval {
    min: i64,
    max: i64,
}

impl Interval {
    pub const FULL: Self = Self { min: i64::MIN, max: i64::MAX };

    pub const fn point(value: i64) -> Self {
        Self { min: value, max: value }
    }

    pub fn from_bounds(bounds: &Bounds) -> Option<Self> {
        Some(Self { min: bounds.smin.to_i64()?, max: bounds.smax.to_i64()? })
    }

    /// These bounds if an integer of `width` bits can hold them, and otherwise all that it can hold.
    pub fn wrapped(self, width: u32) -> Self {
        let spare = u64::BITS - width.clamp(1, u64::BITS);
        let all = Self { min: i64::MIN >> spare, max: i64::MAX >> spare };
        if all.min <= self.min && self.max <= all.max { self } else { all }
    }

    /// The bounds of `op` in exact arithmetic, or all integers.
    pub fn apply(op: IntOp, operands: &[Self]) -> Self {
        let result = match (op, operands) {
            (IntOp::ResizeS, &[from]) => Some(from),
            (IntOp::Add, &[left, right]) => left.corners(right, i64::checked_add),
            (IntOp::Sub, &[left, right]) => left.corners(right, i64::checked_sub),
            (IntOp::Mul, &[left, right]) => left.corners(right, i64::checked_mul),
            (IntOp::FloorDivS, &[left, right]) if right.min > 0 => {
                left.corners(right, i64::checked_div_euclid)
            }
            (IntOp::Mod, &[_, right]) if right.min > 0 => Some(Self { min: 0, max: right.max - 1 }),
            _ => None,
        };
        result.unwrap_or(Self::FULL)
    }

    fn corners(self, other: Self, op: fn(i64, i64) -> Option<i64>) -> Option<Self> {
        let [a, b] = [op(self.min, other.min)?, op(self.min, other.max)?];
        let [c, d] = [op(self.max, other.min)?, op(self.max, other.max)?];
        Some(Self { min: a.min(b).min(c).min(d), max: a.max(b).max(c).max(d) })
    }
}

/// An index, or an offset in bytes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Index {
    pub sum: Sum,
    pub bounds: Interval,
}

impl Index {
    pub const ZERO: Self = Self { sum: Sum::constant(0), bounds: Interval::point(0) };

    /// `sum`, which is `width` bits wide and lies within `bounds` unless those wrap.
    pub fn new(sum: Sum, bounds: Interval, width: u32) -> Self {
        Self { sum, bounds: sum.as_constant().map_or(bounds, Interval::point).wrapped(width) }
    }

    /// `self + other * factor` in `width` bits.
    pub fn add_scaled(self, other: Self, factor: i64, width: u32, sums: &mut Sums) -> Option<Self> {
        let scaled = Interval::apply(IntOp::Mul, &[other.bounds, Interval::point(factor)]);
        let bounds = Interval::apply(IntOp::Add, &[self.bounds, scaled]);
        Some(Self::new(sums.add_scaled(self.sum, other.sum, factor)?, bounds, width))
    }
}

/// Consecutive elements or bytes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    pub start: Index,
    pub length: u32,
}

impl Run {
    /// Whether the two are the same run.
    pub fn equals(self, other: Self, trip: Trip, sums: &Sums) -> bool {
        self.length == other.length
            && self.start.sum == other.start.sum
            && trip.keeps(sums.home(self.start.sum))
    }

    /// Whether the two have nothing in common.
    pub fn misses(self, other: Self, trip: Trip, sums: &Sums) -> bool {
        if self.ends_before(other) || other.ends_before(self) {
            return true;
        }
        let (left, right) = (self.start.sum, other.start.sum);
        let terms_cancel = left.terms == right.terms && trip.keeps(sums.home(left));
        let known_bits = if terms_cancel {
            ADDRESS_BITS
        } else {
            sums.fixed_bits(left).min(sums.fixed_bits(right)).min(ADDRESS_BITS)
        };
        // Both lie on a circle of this length, a known distance apart.
        let circle = 1u64 << known_bits;
        let distance = right.constant.wrapping_sub(left.constant).cast_unsigned() & (circle - 1);
        u64::from(self.length) <= distance && distance + u64::from(other.length) <= circle
    }

    fn ends_before(self, other: Self) -> bool {
        let end = |run: Self| run.start.bounds.max.checked_add(run.length.into());
        // A run whose end overflows could wrap round to the other.
        end(self).is_some_and(|end| end <= other.start.bounds.min)
            && (other.length == 1 || end(other).is_some())
    }
}
