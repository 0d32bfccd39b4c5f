//! Known bits.

use super::word::{Number, Word};

/// Each bit is one, unknown, or else zero. Both masks are sign-extended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Bits<W> {
    pub ones: W,
    pub unknown: W,
}

impl<W: Word> Bits<W> {
    /// The bits of `value`, but for those in `unknown`.
    #[inline]
    pub fn new(value: &W, unknown: W) -> Self {
        Self { ones: value.without(&unknown), unknown }
    }

    #[inline]
    pub fn any() -> Self {
        Self { ones: W::of(0), unknown: W::of(-1) }
    }

    #[inline]
    pub fn contains(&self, value: &W) -> bool {
        value.without(&self.unknown) == self.ones
    }

    #[inline]
    pub fn covers(&self, other: &Self) -> bool {
        other.unknown.without(&self.unknown).is(0) && self.contains(&other.ones)
    }

    /// The bits that can be set.
    #[inline]
    pub fn possible(&self) -> W {
        self.ones.or(&self.unknown)
    }

    #[inline]
    pub fn join(&self, other: &Self) -> Self {
        Self::new(&self.ones, self.unknown.or(&other.unknown).or(&self.ones.xor(&other.ones)))
    }

    #[inline]
    pub fn meet(&self, other: &Self) -> Option<Self> {
        let conflicts = self.ones.xor(&other.ones).without(&self.unknown.or(&other.unknown));
        conflicts.is(0).then(|| Self {
            ones: self.ones.or(&other.ones),
            unknown: self.unknown.and(&other.unknown),
        })
    }

    /// Moves or masks the bits. Where `change` makes new ones, they are zeros.
    #[inline]
    pub fn map(&self, change: impl Fn(&W) -> W) -> Self {
        Self { ones: change(&self.ones), unknown: change(&self.unknown) }
    }

    #[inline]
    pub fn not(&self) -> Self {
        Self { ones: self.possible().not(), unknown: self.unknown.clone() }
    }

    #[inline]
    pub fn and(&self, other: &Self) -> Self {
        let ones = self.ones.and(&other.ones);
        Self { unknown: self.possible().and(&other.possible()).without(&ones), ones }
    }

    #[inline]
    pub fn or(&self, other: &Self) -> Self {
        self.not().and(&other.not()).not()
    }

    #[inline]
    pub fn xor(&self, other: &Self) -> Self {
        Self::new(&self.ones.xor(&other.ones), self.unknown.or(&other.unknown))
    }

    /// A carry is known where the sum with the fewest carries and that with the most agree.
    #[inline]
    pub fn add(&self, other: &Self, width: u32) -> Self {
        let sum = |a: &W, b: &W| W::from_exact(&a.exact().plus(&b.exact()));
        let (least, most) =
            (sum(&self.ones, &other.ones), sum(&self.possible(), &other.possible()));
        let unknown = least.xor(&most).or(&self.unknown).or(&other.unknown);
        Self::new(&least, unknown).map(|mask| mask.wrap(width))
    }

    #[inline]
    pub fn sub(&self, other: &Self, width: u32) -> Self {
        self.not().add(other, width).not()
    }

    /// The least value from `start` on that has these bits and the sign of `start`.
    pub fn next(&self, start: &W) -> Option<W> {
        let wrong = start.xor(&self.ones).without(&self.unknown);
        if wrong.is(0) {
            return Some(start.clone());
        }
        if wrong.is_below_zero() {
            return None;
        }
        // Set the lowest bit that outweighs every wrong one, and take the least value below it.
        let raisable = self.possible().without(start).without(&wrong.smeared().shr(1));
        if raisable.is(0) {
            return None;
        }
        let below = W::low_bits(raisable.twos());
        let next = start.without(&below).or(&W::power(raisable.twos())).or(&self.ones.and(&below));
        (next > *start).then_some(next)
    }

    /// The greatest value up to `end` that has these bits and the sign of `end`.
    pub fn previous(&self, end: &W) -> Option<W> {
        self.not().next(&end.not()).map(|value| value.not())
    }
}
