//! Transfer functions of and, or, exclusive or, and the counts of bits.

use regionflow_framework::{Flags, IntOp};

use super::arithmetic::Operands;
use super::hull::Hull;
use super::product::{Product, Span};
use super::progression::Progression;
use super::word::{Number, Word};

impl<W: Word> Operands<'_, W> {
    pub fn and(&self) -> Option<Product<W>> {
        let bits = self.left.bits.and(&self.right.bits);
        for (value, mask) in [(self.left, self.right), (self.right, self.left)] {
            if value.bits.possible().without(&mask.bits.ones).is(0) {
                return Some(value.clone());
            }
        }
        let bounds = self.bounded(|a, b| {
            let (a, b) = (complement(a), complement(b));
            complement(&Span { low: least_or(&a, &b), high: greatest_or(&a, &b) })
        });
        bounds?.with_bits(&bits)
    }

    pub fn or(&self) -> Option<Product<W>> {
        let bits = self.left.bits.or(&self.right.bits);
        let bounds = self.bounded(|a, b| Span { low: least_or(a, b), high: greatest_or(a, b) });
        let result = bounds?.with_bits(&bits)?;
        // Without common bits it is a sum, which keeps a stride.
        if self.flags.contains(Flags::DISJOINT)
            || self.left.bits.and(&self.right.bits).possible().is(0)
        {
            return result.meet(&Self::new(self.left, self.right, Flags::NSW | Flags::NUW).add()?);
        }
        Some(result)
    }

    pub fn xor(&self) -> Option<Product<W>> {
        for (value, mask) in [(self.left, self.right), (self.right, self.left)] {
            match mask.as_constant() {
                Some(constant) if constant.is(0) => return Some(value.clone()),
                Some(constant) if constant.is(-1) => return Some(value.not()),
                _ => {}
            }
        }
        let bounds = self.bounded(|a, b| Span {
            low: least_xor(a, b),
            high: least_xor(a, &complement(b)).not(),
        });
        bounds?.with_bits(&self.left.bits.xor(&self.right.bits))
    }

    #[inline]
    fn bounded(&self, bounds: impl Fn(&Span<W>, &Span<W>) -> Span<W>) -> Option<Product<W>> {
        let mut hull = Hull::new(self.left.width);
        for a in self.left.spans() {
            for b in self.right.spans() {
                let span = bounds(a, b);
                let stride = W::of((span.low != span.high).into());
                hull.add_span(span, &stride);
            }
        }
        hull.finish()
    }
}

#[inline]
fn complement<W: Word>(span: &Span<W>) -> Span<W> {
    if span.is_empty() {
        Span::empty()
    } else {
        Span { low: span.high.not(), high: span.low.not() }
    }
}

/// Where both upper bounds have a bit that one can give up, that one sets all the bits below it.
#[inline]
fn greatest_or<W: Word>(a: &Span<W>, b: &Span<W>) -> W {
    let spare = a.high.and(&b.high).and(&a.varying().or(&b.varying()));
    a.high.or(&b.high).or(&spare.smeared())
}

/// Where one lower bound can take on a bit that the other has anyway, it clears all those below it.
#[inline]
fn least_or<W: Word>(a: &Span<W>, b: &Span<W>) -> W {
    let free_for_a = b.low.without(&a.low).and(&a.varying());
    let free_for_b = a.low.without(&b.low).and(&b.varying());
    if free_for_a > free_for_b {
        a.low.without(&free_for_a.smeared()).or(&b.low)
    } else {
        b.low.without(&free_for_b.smeared()).or(&a.low)
    }
}

/// `a ^ b` is `(a & !b) | (!a & b)`, and the two parts can be least at once.
#[inline]
fn least_xor<W: Word>(a: &Span<W>, b: &Span<W>) -> W {
    greatest_or(&complement(a), b).and(&greatest_or(a, &complement(b))).not()
}

impl<W: Word> Product<W> {
    /// The complement of each member. The width is not zero.
    fn not(&self) -> Self {
        Self {
            negative: complement(&self.non_negative),
            non_negative: complement(&self.negative),
            stride: self.stride.clone(),
            bits: self.bits.not(),
            ..*self
        }
    }

    /// `op` counts leading zeros, trailing zeros or ones.
    pub fn count(&self, op: IntOp) -> Option<Self> {
        let width = self.width;
        let unsigned = |word: &W| word.exact().and(&Number::low_bits(width));
        let mut hull = Hull::new(width);
        for span in self.spans() {
            let (low, high) = (unsigned(&span.low), unsigned(&span.high));
            let varying = unsigned(&self.bits.unknown.and(&span.varying()));
            let (fewest, most) = (low.without(&varying), low.or(&varying));
            let (least, greatest) = match op {
                IntOp::LeadingZeros => (width - high.length(), width - low.length()),
                IntOp::TrailingZeros => {
                    let roundest = low.twos().max(varying.length().saturating_sub(1));
                    (most.twos().min(width), roundest.min(fewest.twos()).min(width))
                }
                _ => (
                    fewest.population() + u32::from(fewest < low),
                    most.population().saturating_sub((most > high).into()),
                ),
            };
            hull.add(Progression::between(Number::of(least.into()), Number::of(greatest.into())));
        }
        hull.finish()
    }
}
