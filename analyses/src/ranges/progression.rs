//! Evenly spaced integers in exact arithmetic: bounds and a congruence before any wrapping.

use super::word::{EUCLID_STEPS, Number};

/// `low`, `low + stride`, and so on up to `high`, which is one of them.
///
/// The stride is zero exactly when the ends are equal.
#[derive(Clone, Debug)]
pub(super) struct Progression<N> {
    pub low: N,
    pub high: N,
    pub stride: N,
}

impl<N: Number> Progression<N> {
    /// The caller knows that the ends are in order and a multiple of the stride apart.
    #[inline]
    pub fn new(low: N, high: N, stride: N) -> Self {
        debug_assert!(low <= high);
        let stride = if low == high { N::of(0) } else { stride };
        Self { low, high, stride }
    }

    #[inline]
    pub fn single(value: N) -> Self {
        Self { low: value.clone(), high: value, stride: N::of(0) }
    }

    /// Every integer from `low` to `high`.
    #[inline]
    pub fn between(low: N, high: N) -> Option<Self> {
        (low <= high).then(|| Self::new(low, high, N::of(1)))
    }

    /// The integers from `low` to `high` that are a multiple of `stride` away from `anchor`.
    #[inline]
    pub fn aligned(low: &N, high: &N, anchor: &N, stride: &N) -> Option<Self> {
        if stride.is(1) {
            return Self::between(low.clone(), high.clone());
        }
        if stride.is(0) {
            return (low <= anchor && anchor <= high).then(|| Self::single(anchor.clone()));
        }
        let low = low.plus(&anchor.minus(low).modulo(stride));
        (low <= *high).then(|| {
            let high = high.minus(&high.minus(&low).modulo(stride));
            Self::new(low, high, stride.clone())
        })
    }

    #[inline]
    pub fn is_single(&self) -> bool {
        self.stride.is(0)
    }

    #[inline]
    pub fn at_least(self, bound: &N) -> Option<Self> {
        if self.low >= *bound {
            return Some(self);
        }
        (self.high >= *bound).then(|| {
            let low = bound.plus(&self.high.minus(bound).modulo(&self.stride));
            Self::new(low, self.high, self.stride)
        })
    }

    #[inline]
    pub fn at_most(self, bound: &N) -> Option<Self> {
        if self.high <= *bound {
            return Some(self);
        }
        (self.low <= *bound).then(|| {
            let high = bound.minus(&bound.minus(&self.low).modulo(&self.stride));
            Self::new(self.low, high, self.stride)
        })
    }

    #[inline]
    pub fn within(self, low: &N, high: &N) -> Option<Self> {
        self.at_least(low)?.at_most(high)
    }

    #[inline]
    pub fn shifted(self, amount: &N) -> Self {
        Self { low: self.low.plus(amount), high: self.high.plus(amount), stride: self.stride }
    }

    #[inline]
    pub fn negated(self) -> Self {
        Self { low: self.high.negated(), high: self.low.negated(), stride: self.stride }
    }

    /// The magnitudes, given that all members have one sign.
    #[inline]
    pub fn absolute(self) -> Self {
        if self.low.is_below_zero() { self.negated() } else { self }
    }

    /// Members that have one sign, read as unsigned integers of `width` bits.
    #[inline]
    pub fn unsigned(self, width: u32) -> Self {
        if self.low.is_below_zero() { self.shifted(&N::power(width)) } else { self }
    }

    /// A number that divides every member.
    #[inline]
    pub fn factor(&self) -> N {
        self.stride.common_divisor(&self.low)
    }

    #[inline]
    pub fn sum(&self, other: &Self) -> Self {
        Self {
            low: self.low.plus(&other.low),
            high: self.high.plus(&other.high),
            stride: self.stride.common_divisor(&other.stride),
        }
    }

    pub fn product(&self, other: &Self) -> Self {
        let ordered = |a: N, b: N| if a <= b { (a, b) } else { (b, a) };
        let (a, b) = ordered(self.low.times(&other.low), self.high.times(&other.low));
        let stride = self.stride.times(&other.factor());
        if other.is_single() {
            return Self::new(a, b, stride);
        }
        let (c, d) = ordered(self.low.times(&other.high), self.high.times(&other.high));
        Self::new(a.min(c), b.max(d), stride.common_divisor(&other.stride.times(&self.low)))
    }

    /// The members that `other` has too.
    #[inline]
    pub fn intersection(self, other: &Self) -> Option<Self> {
        self.within(&other.low, &other.high)?.congruent(&other.low, &other.stride)
    }

    /// The members that are a multiple of `stride` away from `anchor`. Huge strides may keep more.
    #[inline]
    pub fn congruent(self, anchor: &N, stride: &N) -> Option<Self> {
        if stride.is(1) {
            Some(self)
        } else if stride.divides(&self.stride) {
            stride.divides(&self.low.minus(anchor)).then_some(self)
        } else if stride.is(0) {
            self.within(anchor, anchor)
        } else {
            self.chinese_remainder(anchor, stride)
        }
    }

    fn chinese_remainder(self, anchor: &N, stride: &N) -> Option<Self> {
        // Stepping by the larger stride keeps the products below within an exact number.
        let (mut large, mut small) = ((&self.low, &self.stride), (anchor, stride));
        if large.1 < small.1 {
            (large, small) = (small, large);
        }
        let Some((divisor, inverse)) = bezout(large.1, small.1) else {
            return Some(self);
        };
        let (distance, off_stride) = small.0.minus(large.0).divide(&divisor);
        if !off_stride.is(0) {
            return None;
        }
        let period = small.1.over(&divisor);
        let steps = distance.modulo(&period).times(&inverse).modulo(&period);
        let (member, stride) = (large.0.plus(&large.1.times(&steps)), large.1.times(&period));
        Self::aligned(&self.low, &self.high, &member, &stride)
    }
}

/// The greatest common divisor, and a factor that takes `a` to it modulo `b`, unless that takes long.
fn bezout<N: Number>(a: &N, b: &N) -> Option<(N, N)> {
    let (mut previous, mut current) = ((a.clone(), N::of(1)), (b.clone(), N::of(0)));
    for _ in 0..EUCLID_STEPS {
        if current.0.is(0) {
            return Some(previous);
        }
        let (quotient, remainder) = previous.0.divide(&current.0);
        let factor = previous.1.minus(&quotient.times(&current.1));
        (previous, current) = (current, (remainder, factor));
    }
    None
}
