//! Widening: each end of each half jumps to a threshold or to the end of its half.

use super::hull::Hull;
use super::product::{Piece, Product, Span};
use super::progression::Progression;
use super::word::{Number, Word};

/// A stride up to this may shrink a factor at a time, since it can only do so thrice.
const SMALL_STRIDE: i64 = 8;

impl<W: Word> Product<W> {
    /// Covers `other` too. Without thresholds, any series of calls settles in a few steps.
    pub fn widen(&mut self, other: &Self, thresholds: &[&Self]) -> bool {
        let mut joined = self.clone();
        if !joined.join(other) {
            return false;
        }
        let stride = if thresholds.is_empty() {
            settled_stride(&self.stride, &joined.stride)
        } else {
            joined.stride.clone()
        };
        let widening = Widening { width: self.width, stride: stride.exact(), thresholds };
        let mut hull = Hull::new(self.width);
        hull.add(widening.half(&self.negative, &joined.negative));
        hull.add(widening.half(&self.non_negative, &joined.non_negative));
        let mut widened = hull.finish();
        // Bits that have begun to go could go one at a time, so only steady ones are kept.
        if joined.bits == self.bits {
            widened = widened.and_then(|widened| widened.with_bits(&self.bits));
        }
        *self = widened.unwrap_or_else(|| Self::full(self.width));
        self.join(&joined);
        true
    }
}

fn settled_stride<W: Word>(old: &W, new: &W) -> W {
    if old == new || old.is(0) || *new <= W::of(SMALL_STRIDE) {
        new.clone()
    } else if old.is_power() {
        W::of(SMALL_STRIDE)
    } else {
        W::power(new.twos())
    }
}

struct Widening<'a, W: Word> {
    width: u32,
    stride: W::Exact,
    thresholds: &'a [&'a Product<W>],
}

impl<W: Word> Widening<'_, W> {
    fn half(&self, old: &Span<W>, new: &Span<W>) -> Option<Piece<W>> {
        if new.is_empty() {
            return None;
        }
        let (mut low, mut high) = (new.low.exact(), new.high.exact());
        let (falls, rises) = if old.is_empty() {
            // A value that has just wrapped round goes on, while a new -1 or 0 may well stay alone.
            let beyond = |value: W::Exact| value.wrap(self.width) != value;
            (beyond(high.plus(&self.stride)), beyond(low.minus(&self.stride)))
        } else {
            (new.low < old.low, new.high > old.high)
        };
        let half = W::signed_max(self.width).exact();
        let before = if old.is_empty() { new } else { old };
        if falls {
            let stops = self.stops().map(|stop| stop.negated());
            let ends = [before.low.exact().negated(), low.negated()];
            low = self.jump(ends, stops, low.without(&half).negated()).negated();
        }
        if rises {
            high = self.jump([before.high.exact(), high.clone()], self.stops(), high.or(&half));
        }
        Progression::aligned(&low, &high, &new.low.exact(), &self.stride)
    }

    fn stops(&self) -> impl Iterator<Item = W::Exact> + Clone {
        let spans = self.thresholds.iter().flat_map(|threshold| threshold.spans());
        spans.flat_map(|span| [span.low.exact(), span.high.exact()])
    }

    /// The first place from `end` up that is on the stride, and at a stop or next to one.
    /// An end that has only just come past a stop from `before` stays: one trip can overshoot.
    fn jump(
        &self,
        [before, end]: [W::Exact; 2],
        stops: impl Iterator<Item = W::Exact> + Clone,
        limit: W::Exact,
    ) -> W::Exact {
        let near = |stop: W::Exact| {
            if stop > end {
                // Two stops side by side come from the two edges of one test, which lies between them.
                let is_paired = stops.clone().any(|other| other == stop.offset(1));
                let last = if is_paired { stop } else { stop.offset(-1) };
                Some(last.minus(&last.minus(&end).modulo(&self.stride)))
            } else {
                (before < stop || end.minus(&stop) <= self.stride).then(|| end.clone())
            }
        };
        stops.clone().filter_map(near).fold(limit, Ord::min)
    }
}
