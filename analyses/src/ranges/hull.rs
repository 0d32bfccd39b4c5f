//! Gathers the exact results of an operation into one fact, wrapping them as the machine does.

use super::bits::Bits;
use super::product::{Piece, Product, RoomForTags, Span};
use super::progression::Progression;
use super::word::{Number, Word};

/// The least bounds and the greatest stride that cover all that was added.
pub(super) struct Hull<W: Word> {
    negative: Span<W>,
    non_negative: Span<W>,
    stride: W,
    width: u32,
}

impl<W: Word> Hull<W> {
    #[inline]
    pub fn new(width: u32) -> Self {
        Self { negative: Span::empty(), non_negative: Span::empty(), stride: W::of(0), width }
    }

    /// Adds the low bits of each member of `values`.
    #[inline]
    pub fn add(&mut self, values: Option<Piece<W>>) {
        let Some(values) = values else { return };
        let (low, high) = (W::from_exact(&values.low), W::from_exact(&values.high));
        let fits = |word: &W, exact: &W::Exact| word.wrap(self.width).exact() == *exact;
        if fits(&low, &values.low)
            && fits(&high, &values.high)
            && low.is_below_zero() == high.is_below_zero()
        {
            self.add_span(Span { low, high }, &W::from_exact(&values.stride));
        } else {
            self.add_crossing(values);
        }
    }

    /// Cuts `values` wherever the sign bit changes.
    fn add_crossing(&mut self, values: Piece<W>) {
        if self.width == 0 {
            return self.add(Some(Progression::single(Number::of(0))));
        }
        let modulus = W::Exact::power(self.width);
        let start = values.low.wrap(self.width);
        let mut rest = if values.high < values.low.plus(&modulus) {
            let high = start.plus(&values.high.minus(&values.low));
            Some(Progression { low: start, high, stride: values.stride })
        } else {
            // Only the stride's power of two survives going all the way round.
            let stride = Number::power(values.stride.twos().min(self.width));
            let (min, max) = (Number::signed_min(self.width), Number::signed_max(self.width));
            Progression::aligned(&min, &max, &start, &stride)
        };
        let half = W::signed_max(self.width).exact();
        while let Some(values) = rest {
            let end = values.low.or(&half);
            if let Some(part) = values.clone().at_most(&end) {
                let word = |end: &W::Exact| W::from_exact(end).wrap(self.width);
                let span = Span { low: word(&part.low), high: word(&part.high) };
                self.add_span(span, &W::from_exact(&part.stride));
            }
            rest = values.at_least(&end.offset(1));
        }
    }

    /// Adds members of one sign that need no wrapping.
    #[inline]
    pub fn add_span(&mut self, span: Span<W>, stride: &W) {
        self.stride = self.stride.common_divisor(stride);
        let half =
            if span.low.is_below_zero() { &mut self.negative } else { &mut self.non_negative };
        half.include(span, &mut self.stride);
    }

    /// The fact, with the bits that its bounds and stride imply, unless nothing was added.
    #[inline]
    pub fn finish(self) -> Option<Product<W>> {
        let Self { negative, non_negative, stride, width } = self;
        let fixed = W::low_bits(stride.twos().min(width));
        let bits_of = |span: &Span<W>| Bits::new(&span.low, span.varying().without(&fixed));
        let bits = match (negative.is_empty(), non_negative.is_empty()) {
            (true, true) => return None,
            (true, false) => bits_of(&non_negative),
            (false, true) => bits_of(&negative),
            (false, false) => bits_of(&negative).join(&bits_of(&non_negative)),
        };
        Some(Product { negative, non_negative, stride, bits, width, room: RoomForTags::Unused })
    }
}
