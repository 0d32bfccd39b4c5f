//! Transfer functions of sums, products, quotients, remainders and shifts.

use regionflow_framework::{Flags, IntOp, Relation};

use super::bits::Bits;
use super::hull::Hull;
use super::product::{Piece, Product};
use super::progression::Progression;
use super::word::{Number, Word};

/// Known bits are followed through a shift by at most this many different amounts.
const MOST_SHIFTS_TRIED: u32 = 64;

/// The two operands of an operation, with what is known about them together.
pub(super) struct Operands<'a, W> {
    pub left: &'a Product<W>,
    pub right: &'a Product<W>,
    pub flags: Flags,
    pub relation: Relation,
}

#[derive(Clone, Copy, PartialEq)]
enum Rounding {
    Down,
    Up,
    Exact,
}

impl<'a, W: Word> Operands<'a, W> {
    #[inline]
    pub fn new(left: &'a Product<W>, right: &'a Product<W>, flags: Flags) -> Self {
        Self { left, right, flags, relation: Relation::all() }
    }

    #[inline]
    fn width(&self) -> u32 {
        self.left.width
    }

    /// Gathers `combine` of each pair of halves that the relation allows.
    #[inline]
    pub fn pairwise(
        &self,
        combine: impl Fn(Piece<W>, Piece<W>) -> Option<Piece<W>>,
    ) -> Option<Product<W>> {
        let mut hull = Hull::new(self.width());
        for a in self.left.spans() {
            for b in self.right.spans() {
                let outcomes = match (a.low.is_below_zero(), b.low.is_below_zero()) {
                    (true, false) => Relation::SLT_UGT,
                    (false, true) => Relation::SGT_ULT,
                    _ => Relation::SLT_ULT | Relation::EQUAL | Relation::SGT_UGT,
                };
                if self.relation.intersects(outcomes) {
                    hull.add(combine(self.left.piece(a), self.right.piece(b)));
                }
            }
        }
        hull.finish()
    }

    /// The exact signed results that keep the flags' promises.
    ///
    /// The exact unsigned result is greater by `excess` times two to the width.
    #[inline]
    fn promised(&self, mut results: Piece<W>, excess: i64) -> Option<Piece<W>> {
        let width = self.width();
        if self.flags.contains(Flags::NSW) {
            results =
                results.within(&W::signed_min(width).exact(), &W::signed_max(width).exact())?;
        }
        if self.flags.contains(Flags::NUW) {
            let zero = W::Exact::of(-excess).shl(width);
            results = results.within(&zero, &zero.plus(&Number::low_bits(width)))?;
        }
        Some(results)
    }

    pub fn add(&self) -> Option<Product<W>> {
        let sums = self.pairwise(|a, b| self.promised(a.sum(&b), negatives(&a) + negatives(&b)))?;
        sums.with_bits(&self.left.bits.add(&self.right.bits, self.width()))
    }

    pub fn sub(&self) -> Option<Product<W>> {
        let differences = self.pairwise(|a, b| {
            let excess = negatives(&a) - negatives(&b);
            let mut differences = a.sum(&b.negated());
            if excess == 0 && !self.relation.is_all() {
                let gap = i64::from(!self.relation.contains(Relation::EQUAL));
                if !self.relation.contains(Relation::SLT_ULT) {
                    differences = differences.at_least(&Number::of(gap))?;
                }
                if !self.relation.contains(Relation::SGT_UGT) {
                    differences = differences.at_most(&Number::of(-gap))?;
                }
            }
            self.promised(differences, excess)
        })?;
        differences.with_bits(&self.left.bits.sub(&self.right.bits, self.width()))
    }

    pub fn mul(&self) -> Option<Product<W>> {
        let products = self.pairwise(|a, b| match self.width() {
            // The only negative factor is also the unsigned one.
            1 => self.promised(a.product(&b), 0),
            _ if b.low.is_below_zero() => self.scaled(b, a),
            _ => self.scaled(a, b),
        })?;
        let shifted = |value: &Product<W>, factor: &Product<W>| {
            let factor = factor.as_constant().filter(|c| **c > W::of(0) && c.is_power())?;
            Some(value.bits.map(|mask| mask.shl(factor.twos()).wrap(value.width)))
        };
        match shifted(self.left, self.right).or_else(|| shifted(self.right, self.left)) {
            Some(bits) => products.with_bits(&bits),
            None => Some(products),
        }
    }

    /// `values` times `factors`, which are negative only if the values are too.
    #[inline]
    fn scaled(&self, values: Piece<W>, factors: Piece<W>) -> Option<Piece<W>> {
        if values.low.is_below_zero() && self.flags.contains(Flags::NUW) {
            // With the top bit set, doubling overflows already.
            return Some(values.product(&factors.within(&Number::of(0), &Number::of(1))?));
        }
        self.promised(values.product(&factors), 0)
    }

    /// `op` is one of the three shifts.
    pub fn shift(&self, op: IntOp) -> Option<Product<W>> {
        let width = self.width();
        let amounts = self.right.piece(self.right.last());
        let amounts = amounts.within(&Number::of(0), &Number::of(i64::from(width) - 1))?;
        let (least, most) = (amounts.low.small(), amounts.high.small());
        let mut hull = Hull::new(width);
        for values in self.left.pieces() {
            // The least amount goes apart, since it is often the only one that keeps the sign.
            if least < most {
                let next = least + amounts.stride.small();
                hull.add(self.shifted_values(op, values.clone(), next, most));
            }
            hull.add(self.shifted_values(op, values, least, least));
        }
        let results = hull.finish()?;
        if most - least >= MOST_SHIFTS_TRIED {
            return Some(results);
        }
        let mut bits = self.shifted_bits(op, least);
        for amount in least + 1..=most {
            if bits.covers(&results.bits) {
                break;
            }
            if self.right.contains(&W::of(amount.into())) {
                bits = bits.join(&self.shifted_bits(op, amount));
            }
        }
        results.with_bits(&bits)
    }

    fn shifted_values(
        &self,
        op: IntOp,
        values: Piece<W>,
        least: u32,
        most: u32,
    ) -> Option<Piece<W>> {
        let powers =
            Progression::new(Number::power(least), Number::power(most), Number::power(least));
        let rounding = self.rounding_down();
        match op {
            IntOp::Shl => self.scaled(values, powers),
            IntOp::ShrS if values.low.is_below_zero() => {
                let rounding = if rounding == Rounding::Exact { rounding } else { Rounding::Up };
                Some(quotients(values.negated(), &powers, rounding)?.negated())
            }
            _ => quotients(values.unsigned(self.width()), &powers, rounding),
        }
    }

    fn shifted_bits(&self, op: IntOp, amount: u32) -> Bits<W> {
        let width = self.width();
        self.left.bits.map(|mask| match op {
            IntOp::Shl => mask.shl(amount).wrap(width),
            IntOp::ShrU => mask.shr(amount).and(&W::low_bits(width - amount)).wrap(width),
            _ => mask.shr(amount),
        })
    }

    fn rounding_down(&self) -> Rounding {
        if self.flags.contains(Flags::EXACT) { Rounding::Exact } else { Rounding::Down }
    }

    /// `op` is one of the five divisions.
    pub fn divide(&self, op: IntOp) -> Option<Product<W>> {
        let (width, one) = (self.width(), Number::of(1));
        self.pairwise(|a, b| {
            let negative = a.low.is_below_zero() != b.low.is_below_zero();
            let rounding = match op {
                IntOp::DivS | IntOp::DivU => self.rounding_down(),
                IntOp::CeilDivS if negative => Rounding::Down,
                IntOp::FloorDivS if !negative => Rounding::Down,
                _ => Rounding::Up,
            };
            if matches!(op, IntOp::DivU | IntOp::CeilDivU) {
                return quotients(a.unsigned(width), &b.unsigned(width).at_least(&one)?, rounding);
            }
            let magnitudes = quotients(a.absolute(), &b.absolute().at_least(&one)?, rounding)?;
            if negative {
                Some(magnitudes.negated())
            } else {
                magnitudes.at_most(&Number::signed_max(width))
            }
        })
    }

    /// `op` is one of the three remainders.
    pub fn remainder(&self, op: IntOp) -> Option<Product<W>> {
        let (width, one) = (self.width(), Number::of(1));
        self.pairwise(|a, b| match op {
            IntOp::RemU => remainders(a.unsigned(width), &b.unsigned(width).at_least(&one)?),
            IntOp::Mod => remainders(a, &b.at_least(&one)?),
            _ if a.low.is_below_zero() => {
                Some(remainders(a.negated(), &b.absolute().at_least(&one)?)?.negated())
            }
            _ => remainders(a, &b.absolute().at_least(&one)?),
        })
    }

    /// Which of `NSW` and `NUW` hold for all operands. `op` is a sum, difference, product or shift.
    pub fn kept_flags(&self, op: IntOp) -> Flags {
        let width = self.width();
        let (a, b) = (self.left.signed(), self.right.signed());
        let (left, right) = (self.left.unsigned(), self.right.unsigned());
        let most = W::Exact::low_bits(width);
        let (signed, unsigned) = match op {
            IntOp::Add => (a.sum(&b), left.high.plus(&right.high) <= most),
            IntOp::Sub => (a.sum(&b.negated()), left.low >= right.high),
            IntOp::Mul => (a.product(&b), right.high.is(0) || left.high <= most.over(&right.high)),
            IntOp::Shl if width > 0 => {
                let amount = right.high.min(Number::of(i64::from(width) - 1)).small();
                let power = Progression::single(Number::power(amount));
                (a.product(&power), left.high <= most.shr(amount))
            }
            _ => return Flags::empty(),
        };
        let mut flags = Flags::empty();
        let fits = |end: &W::Exact| end.wrap(width) == *end;
        flags.set(Flags::NSW, fits(&signed.low) && fits(&signed.high));
        flags.set(Flags::NUW, unsigned);
        if op == IntOp::Sub {
            let outcomes = self.relation & self.left.outcomes(self.right);
            if !outcomes.intersects(Relation::SLT_ULT | Relation::SGT_ULT) {
                flags |= Flags::NUW;
            }
            if !outcomes.intersects(Relation::SLT_UGT | Relation::SGT_ULT) {
                flags |= Flags::NSW;
            }
        }
        flags
    }
}

#[inline]
fn negatives<N: Number>(piece: &Progression<N>) -> i64 {
    piece.low.is_below_zero().into()
}

/// No dividend is negative, and every divisor is positive.
fn quotients<N: Number>(
    mut dividends: Progression<N>,
    divisors: &Progression<N>,
    rounding: Rounding,
) -> Option<Progression<N>> {
    if rounding == Rounding::Exact {
        dividends = dividends.congruent(&N::of(0), &divisors.factor())?;
    }
    let low = match rounding {
        Rounding::Down => dividends.low.over(&divisors.high),
        _ => dividends.low.over_rounding_up(&divisors.high),
    };
    let high = match rounding {
        Rounding::Up => dividends.high.over_rounding_up(&divisors.low),
        _ => dividends.high.over(&divisors.low),
    };
    if divisors.is_single() && !dividends.stride.is(1) && divisors.low.divides(&dividends.stride) {
        return Some(Progression::new(low, high, dividends.stride.over(&divisors.low)));
    }
    Progression::between(low, high)
}

/// The remainders of floored division. The dividends have one sign, and every divisor is positive.
fn remainders<N: Number>(
    dividends: Progression<N>,
    divisors: &Progression<N>,
) -> Option<Progression<N>> {
    let negative = dividends.low.is_below_zero();
    let quotient = dividends.low.over(&divisors.high);
    if (divisors.is_single() || !negative) && quotient == dividends.high.over(&divisors.low) {
        return Some(dividends.sum(&divisors.product(&Progression::single(quotient.negated()))));
    }
    let mut most = divisors.high.offset(-1);
    if !negative {
        most = most.min(dividends.high);
    }
    let stride = dividends.stride.common_divisor(&divisors.factor());
    Progression::aligned(&N::of(0), &most, &dividends.low, &stride)
}
