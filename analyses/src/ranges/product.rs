//! The reduced product of signed bounds, unsigned bounds, known bits and a congruence.
//!
//! Signed and unsigned bounds together allow one interval of each sign, so that is what is stored:
//!
//! ```text
//!        negative half            non-negative half
//!   |---[smin ... umax]---|0---[umin ... smax]---|
//! ```
//!
//! The halves share a stride but not a residue, so a signed and an unsigned congruence both fit.
//!
//! Within a half the signed and the unsigned order agree and most operations are monotone. A
//! transfer function therefore works on one [`Progression`] for each half, in exact arithmetic, and
//! a [`Hull`] wraps and gathers the results.

use super::bits::Bits;
use super::hull::Hull;
use super::progression::Progression;
use super::word::{Number, Word};

/// Bounds, bits and stride can tighten each other for long. Stopping early only costs precision.
const REDUCTION_ROUNDS: usize = 6;

/// The members of a fact that have one sign, in exact arithmetic.
pub(super) type Piece<W> = Progression<<W as Word>::Exact>;

/// Inclusive bounds that have one sign.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Span<W> {
    pub low: W,
    pub high: W,
}

impl<W: Word> Span<W> {
    #[inline]
    pub fn empty() -> Self {
        Self { low: W::of(0), high: W::of(-1) }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.low > self.high
    }

    #[inline]
    pub fn covers(&self, other: &Self) -> bool {
        other.is_empty() || (self.low <= other.low && other.high <= self.high)
    }

    /// Grows to cover `other`, and shrinks `stride` until it leads from one to the other.
    #[inline]
    pub fn include(&mut self, other: Self, stride: &mut W) {
        if self.is_empty() {
            *self = other;
        } else if !other.is_empty() {
            *stride = stride.common_divisor(&self.low.minus(&other.low));
            self.low = other.low.min(self.low.clone());
            self.high = other.high.max(self.high.clone());
        }
    }

    /// The bits that vary within the span.
    #[inline]
    pub fn varying(&self) -> W {
        self.low.xor(&self.high).smeared()
    }
}

/// A set of integers of one width, which is never empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Product<W> {
    pub negative: Span<W>,
    pub non_negative: Span<W>,
    /// Divides the difference of any two members or ends of one half. Zero if no half has two.
    pub stride: W,
    pub bits: Bits<W>,
    pub width: u32,
    pub room: RoomForTags,
}

/// Padding with spare bit patterns, in which the enums around a product keep their tags. A fact
/// then fills exactly one cache line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum RoomForTags {
    Unused,
}

impl<W: Word> Product<W> {
    #[inline]
    pub fn full(width: u32) -> Self {
        if width == 0 {
            return Self::constant(0, W::of(0));
        }
        Self {
            negative: Span { low: W::signed_min(width), high: W::of(-1) },
            non_negative: Span { low: W::of(0), high: W::signed_max(width) },
            stride: W::of((width > 1).into()),
            bits: Bits::any(),
            width,
            room: RoomForTags::Unused,
        }
    }

    #[inline]
    pub fn constant(width: u32, value: W) -> Self {
        let span = Span { low: value.clone(), high: value.clone() };
        let (negative, non_negative) =
            if value.is_below_zero() { (span, Span::empty()) } else { (Span::empty(), span) };
        let bits = Bits { ones: value, unknown: W::of(0) };
        Self { negative, non_negative, stride: W::of(0), bits, width, room: RoomForTags::Unused }
    }

    /// The members of `values`, wrapped to `width` bits.
    pub fn wrapping(width: u32, values: Option<Piece<W>>) -> Option<Self> {
        let mut hull = Hull::new(width);
        hull.add(values);
        hull.finish()
    }

    #[inline]
    pub fn as_constant(&self) -> Option<&W> {
        self.bits.unknown.is(0).then_some(&self.bits.ones)
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.bits.unknown.is(-1) && *self == Self::full(self.width)
    }

    /// The half with the least signed values, which has the greatest unsigned ones.
    #[inline]
    pub fn first(&self) -> &Span<W> {
        if self.negative.is_empty() { &self.non_negative } else { &self.negative }
    }

    /// The half with the greatest signed values, which has the least unsigned ones.
    #[inline]
    pub fn last(&self) -> &Span<W> {
        if self.non_negative.is_empty() { &self.negative } else { &self.non_negative }
    }

    /// The halves that have members.
    #[inline]
    pub fn spans(&self) -> impl Iterator<Item = &Span<W>> + Clone {
        [&self.negative, &self.non_negative].into_iter().filter(|span| !span.is_empty())
    }

    #[inline]
    pub fn piece(&self, span: &Span<W>) -> Piece<W> {
        Progression::new(span.low.exact(), span.high.exact(), self.stride.exact())
    }

    /// The signed values of each half.
    #[inline]
    pub fn pieces(&self) -> impl Iterator<Item = Piece<W>> {
        self.spans().map(|span| self.piece(span))
    }

    /// The signed values of both halves, and those between them.
    #[inline]
    pub fn signed(&self) -> Piece<W> {
        self.spanning(self.piece(self.first()), self.piece(self.last()))
    }

    /// The unsigned values of both halves, and those between them.
    #[inline]
    pub fn unsigned(&self) -> Piece<W> {
        let read = |span| self.piece(span).unsigned(self.width);
        self.spanning(read(self.last()), read(self.first()))
    }

    #[inline]
    fn spanning(&self, lower: Piece<W>, upper: Piece<W>) -> Piece<W> {
        let stride = self.stride.exact().common_divisor(&upper.low.minus(&lower.low));
        Progression { low: lower.low, high: upper.high, stride }
    }

    pub fn contains(&self, value: &W) -> bool {
        let half = if value.is_below_zero() { &self.negative } else { &self.non_negative };
        (&half.low..=&half.high).contains(&value)
            && self.bits.contains(value)
            && self.stride.divides(&value.minus(&half.low))
    }

    /// The halves of one sign in which both facts have members.
    #[inline]
    pub fn shared_halves<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = (&'a Span<W>, &'a Span<W>)> {
        let halves = [(&self.negative, &other.negative), (&self.non_negative, &other.non_negative)];
        halves.into_iter().filter(|(a, b)| !a.is_empty() && !b.is_empty())
    }

    #[inline]
    pub fn covers(&self, other: &Self) -> bool {
        self.non_negative.covers(&other.non_negative)
            && self.negative.covers(&other.negative)
            && self.bits.covers(&other.bits)
            && (self.stride.is(1) || self.stride_covers(other))
    }

    fn stride_covers(&self, other: &Self) -> bool {
        self.stride.divides(&other.stride)
            && self.shared_halves(other).all(|(a, b)| self.stride.divides(&a.low.minus(&b.low)))
    }

    /// Joins each domain apart. The join of reduced facts is reduced already.
    #[inline]
    pub fn join(&mut self, other: &Self) -> bool {
        if self.covers(other) {
            return false;
        }
        self.stride = self.stride.common_divisor(&other.stride);
        self.negative.include(other.negative.clone(), &mut self.stride);
        self.non_negative.include(other.non_negative.clone(), &mut self.stride);
        self.bits = self.bits.join(&other.bits);
        true
    }

    pub fn meet(&self, other: &Self) -> Option<Self> {
        if other.covers(self) {
            return Some(self.clone());
        }
        if self.covers(other) {
            return Some(other.clone());
        }
        let bits = self.bits.meet(&other.bits)?;
        let mut hull = Hull::new(self.width);
        for (a, b) in self.shared_halves(other) {
            hull.add(self.piece(a).intersection(&other.piece(b)));
        }
        hull.finish()?.with_bits(&bits)
    }

    /// Applies `change` to each half, and wraps the results.
    #[inline]
    pub fn map(&self, change: impl Fn(Piece<W>) -> Option<Piece<W>>) -> Option<Self> {
        let mut hull = Hull::new(self.width);
        for span in self.spans() {
            hull.add(change(self.piece(span)));
        }
        hull.finish()
    }

    /// The members that `keep` leaves of each half.
    #[inline]
    pub fn filter(&self, keep: impl Fn(Piece<W>) -> Option<Piece<W>>) -> Option<Self> {
        self.map(keep)?.with_bits(&self.bits)
    }

    /// The members that have `bits`: the reduction between known bits and the other domains.
    #[inline]
    pub fn with_bits(self, bits: &Bits<W>) -> Option<Self> {
        if bits.covers(&self.bits) { Some(self) } else { self.reduce(bits) }
    }

    fn reduce(mut self, bits: &Bits<W>) -> Option<Self> {
        let mut bits = bits.meet(&self.bits)?;
        for _ in 0..REDUCTION_ROUNDS {
            let known_low = bits.unknown.twos();
            let fits = |span: &Span<W>| bits.contains(&span.low) && bits.contains(&span.high);
            if bits.unknown.is(0) || known_low <= self.stride.twos() && self.spans().all(fits) {
                break;
            }
            self = self.map(|piece| {
                let low = bits.next(&W::from_exact(&piece.low))?.exact();
                let high = bits.previous(&W::from_exact(&piece.high))?.exact();
                piece.within(&low, &high)?.congruent(&low, &Number::power(known_low))
            })?;
            bits = bits.meet(&self.bits)?;
        }
        if bits.unknown.is(0) {
            return self.contains(&bits.ones).then(|| Self::constant(self.width, bits.ones));
        }
        self.bits = bits;
        Some(self)
    }

    /// The same fact in another kind of word.
    pub fn convert<V>(&self, word: impl Fn(&W) -> V) -> Product<V> {
        let span = |span: &Span<W>| Span { low: word(&span.low), high: word(&span.high) };
        Product {
            negative: span(&self.negative),
            non_negative: span(&self.non_negative),
            stride: word(&self.stride),
            bits: Bits { ones: word(&self.bits.ones), unknown: word(&self.bits.unknown) },
            width: self.width,
            room: self.room,
        }
    }
}
