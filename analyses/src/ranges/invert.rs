//! What the result of an operation says about one of its operands. `None` means it cannot be.

use regionflow_framework::{Flags, IntOp, Predicate};

use super::arithmetic::Operands;
use super::bits::Bits;
use super::hull::Hull;
use super::product::{Piece, Product};
use super::progression::Progression;
use super::transfer::union;
use super::word::{Number, Word};

impl<W: Word> Product<W> {
    /// The members for which an operation with one operand gives a member of `result`.
    pub fn producing(&self, op: IntOp, flags: Flags, result: &Self) -> Option<Self> {
        let result = result.meet(&self.apply(op, flags, result.width)?)?;
        match op {
            IntOp::ResizeS | IntOp::ResizeU => self.resized_to(flags, &result),
            IntOp::Abs => {
                let negated = result.map(|piece| Some(piece.negated()));
                union(self.meet(&result), negated.and_then(|negated| self.meet(&negated)))
            }
            IntOp::LeadingZeros => {
                let (counts, width) = (result.unsigned(), self.width);
                let longest = width.saturating_sub(counts.low.small());
                let shortest = width.saturating_sub(counts.high.small());
                let (low, high) = (W::Exact::power(shortest).shr(1), Number::low_bits(longest));
                self.filter(|piece| piece.unsigned(width).within(&low, &high))
            }
            IntOp::TrailingZeros => {
                let zeros = W::low_bits(result.unsigned().low.small());
                self.clone().with_bits(&Bits::new(&W::of(0), zeros.not()))
            }
            _ if result.as_constant().is_some_and(|count| count.is(0)) => self.meet(&result),
            _ if !result.contains(&W::of(0)) => self.without(&W::of(0)),
            _ => Some(self.clone()),
        }
    }

    fn resized_to(&self, flags: Flags, result: &Self) -> Option<Self> {
        let back = |op| result.resize(op, Flags::empty(), self.width);
        if result.width >= self.width
            || flags.contains(Flags::NSW)
            || self.fits_signed(result.width)
        {
            return self.meet(&back(IntOp::ResizeS)?);
        }
        if flags.contains(Flags::NUW) || self.fits_unsigned(result.width) {
            return self.meet(&back(IntOp::ResizeU)?);
        }
        let dropped = W::low_bits(result.width).not();
        self.clone().with_bits(&Bits::new(&result.bits.ones, result.bits.unknown.or(&dropped)))
    }
}

impl<W: Word> Operands<'_, W> {
    /// The members of the operand at `position` for which `op` gives a member of `result`.
    pub fn producing(&self, op: IntOp, position: usize, result: &Product<W>) -> Option<Product<W>> {
        use IntOp::*;
        let on_left = position == 0;
        let (own, other) = if on_left { (self.left, self.right) } else { (self.right, self.left) };
        let undo = |op, a, b| own.meet(&Operands::new(a, b, self.flags).apply(op)?);
        match op {
            _ if own.width == 0 => return Some(own.clone()),
            Add => return undo(Sub, result, other),
            Sub if on_left => return undo(Add, result, other),
            Sub => return undo(Sub, other, result),
            Xor => return undo(Xor, result, other),
            _ => {}
        }
        let result = &result.meet(&self.apply(op)?)?;
        let zero = W::of(0);
        match op {
            Compare(predicate) => {
                let Some(answer) = result.as_constant() else { return Some(own.clone()) };
                let holds = if answer.is(0) { predicate.negated() } else { predicate };
                own.satisfying(if on_left { holds } else { holds.swapped() }, other)
            }
            And => {
                let bits = masked_by(&other.bits, &result.bits);
                own.satisfying(Predicate::Uge, result)?.with_bits(&bits)
            }
            Or => {
                let bits = masked_by(&other.bits.not(), &result.bits.not()).not();
                own.satisfying(Predicate::Ule, result)?.with_bits(&bits)
            }
            MinS | MinU | MaxS | MaxU if other.meet(result).is_none() => own.meet(result),
            MinS | MinU | MaxS | MaxU => own.satisfying(op.picks_left()?.swapped(), result),
            Mul => self.factor(own, other, result),
            Shl | ShrS | ShrU if on_left => self.shifted(op, result),
            Shl | ShrS | ShrU => own.filter(|amounts| {
                amounts.within(&Number::of(0), &Number::of(i64::from(own.width) - 1))
            }),
            RemS | RemU | Mod if on_left => self.dividend_of_remainder(op, result),
            RemU => own.satisfying(Predicate::Ugt, result),
            Mod => own.satisfying(Predicate::Sgt, result),
            _ if on_left => self.dividend(op, result),
            _ => own.without(&zero),
        }
    }

    fn factor(
        &self,
        own: &Product<W>,
        other: &Product<W>,
        result: &Product<W>,
    ) -> Option<Product<W>> {
        let zero = W::of(0);
        let mut own = if result.contains(&zero) { own.clone() } else { own.without(&zero)? };
        if result.contains(&zero) && other.contains(&zero) {
            return Some(own);
        }
        let exact = self.flags | self.kept_flags(IntOp::Mul);
        for (flag, inverse) in [(Flags::NSW, IntOp::DivS), (Flags::NUW, IntOp::DivU)] {
            if exact.contains(flag) {
                own = own.meet(&Operands::new(result, other, Flags::EXACT).divide(inverse)?)?;
            }
        }
        Some(own)
    }

    fn shifted(&self, op: IntOp, result: &Product<W>) -> Option<Product<W>> {
        let (mut own, width) = (self.left.clone(), self.left.width);
        if op == IntOp::Shl {
            let exact = self.flags | self.kept_flags(op);
            for (flag, inverse) in [(Flags::NSW, IntOp::ShrS), (Flags::NUW, IntOp::ShrU)] {
                if exact.contains(flag) {
                    own =
                        own.meet(&Operands::new(result, self.right, Flags::EXACT).shift(inverse)?)?;
                }
            }
        }
        let Some(amount) = self.right.as_constant().map(Number::small) else { return Some(own) };
        let (bits, lost) = if op == IntOp::Shl {
            (
                result.bits.map(|mask| mask.shr(amount)),
                W::low_bits(width - amount).not().wrap(width),
            )
        } else {
            let rounded = if op == IntOp::ShrS { IntOp::FloorDivS } else { IntOp::DivU };
            own = own.meet(&self.multiples(
                rounded,
                result,
                &Progression::single(Number::power(amount)),
            )?)?;
            (result.bits.map(|mask| mask.shl(amount).wrap(width)), W::low_bits(amount))
        };
        own.with_bits(&Bits::new(&bits.ones, bits.unknown.or(&lost)))
    }

    fn dividend(&self, op: IntOp, result: &Product<W>) -> Option<Product<W>> {
        if !self.right.negative.is_empty() {
            return Some(self.left.clone());
        }
        let divisors = self.right.signed().at_least(&Number::of(1))?;
        self.left.meet(&self.multiples(op, result, &divisors)?)
    }

    /// The dividends that give `quotients` by positive `divisors`, with the rounding of `op`.
    fn multiples(
        &self,
        op: IntOp,
        quotients: &Product<W>,
        divisors: &Piece<W>,
    ) -> Option<Product<W>> {
        let width = quotients.width;
        let unsigned = matches!(op, IntOp::DivU | IntOp::CeilDivU);
        let all = if unsigned { self.left.unsigned() } else { self.left.signed() };
        let mut hull = Hull::new(width);
        for piece in quotients.pieces() {
            let exact = if unsigned { piece.unsigned(width) } else { piece }.product(divisors);
            let (below, above) = match op {
                IntOp::DivS => (exact.low <= Number::of(0), !exact.high.is_below_zero()),
                IntOp::CeilDivS | IntOp::CeilDivU => (true, false),
                _ => (false, true),
            };
            let slack = |wanted| if wanted { divisors.high.offset(-1) } else { Number::of(0) };
            let low = exact.low.minus(&slack(below)).max(all.low.clone());
            let high = exact.high.min(all.high.clone()).plus(&slack(above)).min(all.high.clone());
            hull.add(Progression::between(low, high));
        }
        hull.finish()
    }

    fn dividend_of_remainder(&self, op: IntOp, result: &Product<W>) -> Option<Product<W>> {
        let width = result.width;
        let read = |piece: Piece<W>| if op == IntOp::RemU { piece.unsigned(width) } else { piece };
        let factor = self.right.pieces().fold(W::Exact::of(0), |factor, divisors| {
            factor.common_divisor(&read(divisors).factor())
        });
        let mut hull = Hull::new(width);
        for dividends in self.left.pieces().map(read) {
            for remainders in result.pieces().map(read) {
                let beyond = match op {
                    IntOp::Mod if dividends.low.is_below_zero() => Some(dividends.clone()),
                    _ if dividends.low.is_below_zero() && remainders.low > Number::of(0) => None,
                    _ if dividends.low.is_below_zero() => {
                        dividends.clone().at_most(&remainders.high)
                    }
                    _ if remainders.low.is_below_zero() => None,
                    _ => dividends.clone().at_least(&remainders.low),
                };
                let stride = factor.common_divisor(&remainders.stride);
                hull.add(beyond.and_then(|beyond| beyond.congruent(&remainders.low, &stride)));
            }
        }
        hull.finish()?.with_bits(&self.left.bits)
    }
}

/// The bits of a value whose and with `mask` gives `result`.
fn masked_by<W: Word>(mask: &Bits<W>, result: &Bits<W>) -> Bits<W> {
    let zeros = mask.ones.without(&result.possible());
    Bits::new(&result.ones, result.ones.or(&zeros).not())
}
