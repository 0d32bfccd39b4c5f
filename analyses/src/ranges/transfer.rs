//! The transfer function of each integer operation. `None` means that it never has a result.

use regionflow_framework::{Bounds, Flags, IntOp, Predicate, Relation};

use super::arithmetic::Operands;
use super::hull::Hull;
use super::product::Product;
use super::progression::Progression;
use super::word::{Number, Word};

impl<W: Word> Operands<'_, W> {
    #[inline]
    pub fn apply(&self, op: IntOp) -> Option<Product<W>> {
        use IntOp::*;
        let (left, right) = (self.left, self.right);
        if let Compare(predicate) = op {
            return Some(match left.decide(predicate, right, self.relation) {
                Some(answer) => Product::constant(1, W::of(-i64::from(answer))),
                None => Product::full(1),
            });
        }
        if left.width == 0 {
            return Some(left.clone());
        }
        if !self.relation.is_all()
            && let Some(result) = self.decided_by_relation(op)
        {
            return Some(result);
        }
        match op {
            Add | Sub | Xor
                if !self.flags.intersects(Flags::NSW | Flags::NUW)
                    && self.relation.is_all()
                    && (left.is_full() || right.is_full()) =>
            {
                Some(Product::full(left.width))
            }
            Add if self.relation == Relation::EQUAL && left.width > 1 => {
                Operands::new(left, &Product::constant(left.width, W::of(1)), self.flags).shift(Shl)
            }
            Sub | Xor if !self.relation.contains(Relation::EQUAL) => {
                if op == Sub { self.sub() } else { self.xor() }?.without(&W::of(0))
            }
            Add => self.add(),
            Sub => self.sub(),
            Mul => self.mul(),
            DivS | DivU | CeilDivS | CeilDivU | FloorDivS => self.divide(op),
            RemS | RemU | Mod => self.remainder(op),
            And => self.and(),
            Or => self.or(),
            Xor => self.xor(),
            Shl | ShrS | ShrU => self.shift(op),
            _ => self.extremum(op.picks_left()?),
        }
    }

    fn decided_by_relation(&self, op: IntOp) -> Option<Product<W>> {
        use IntOp::*;
        let width = self.left.width;
        let constant = |value| Some(Product::constant(width, W::of(value).wrap(width)));
        let outcomes = self.relation & self.left.outcomes(self.right);
        let below = outcomes.decides(Predicate::Ult) == Some(true);
        match op {
            Sub | Xor | RemS | RemU | Mod if outcomes == Relation::EQUAL => constant(0),
            DivS | DivU | CeilDivS | CeilDivU | FloorDivS if outcomes == Relation::EQUAL => {
                constant(1)
            }
            And | Or if outcomes == Relation::EQUAL => self.left.meet(self.right),
            DivU if below => constant(0),
            RemU if below => self.left.satisfying(Predicate::Ult, self.right),
            _ => None,
        }
    }

    /// Each operand, where it wins the comparison.
    fn extremum(&self, predicate: Predicate) -> Option<Product<W>> {
        let wins = |a: &Product<W>, b, relation: Relation| {
            relation.intersects(predicate.relation()).then(|| a.satisfying(predicate, b))?
        };
        // When they are equal either may be taken, so one that can only tie adds nothing.
        let outcomes = self.relation & self.left.outcomes(self.right);
        let strictly = |relation: Relation| relation - Relation::EQUAL;
        if !strictly(outcomes.swapped()).intersects(predicate.relation()) {
            return wins(self.left, self.right, outcomes);
        }
        union(
            wins(self.left, self.right, strictly(outcomes)),
            wins(self.right, self.left, outcomes.swapped()),
        )
    }
}

pub(super) fn union<W: Word>(a: Option<Product<W>>, b: Option<Product<W>>) -> Option<Product<W>> {
    match (a, b) {
        (Some(mut a), Some(b)) => {
            a.join(&b);
            Some(a)
        }
        (a, b) => a.or(b),
    }
}

impl<W: Word> Product<W> {
    /// The integers within both pairs of bounds.
    pub fn within(bounds: &Bounds) -> Option<Self> {
        let width = bounds.smin.width();
        let signed = |end| W::from_int(end).exact();
        let unsigned = |end| signed(end).and(&Number::low_bits(width));
        let all = Progression::between(signed(&bounds.smin), signed(&bounds.smax));
        Self::wrapping(width, all)?.map(|piece| {
            piece.unsigned(width).within(&unsigned(&bounds.umin), &unsigned(&bounds.umax))
        })
    }

    /// An operation with one operand.
    #[inline]
    pub fn apply(&self, op: IntOp, flags: Flags, width: u32) -> Option<Self> {
        match op {
            IntOp::ResizeS | IntOp::ResizeU => self.resize(op, flags, width),
            IntOp::Abs if flags.contains(Flags::NSW) => {
                self.map(|piece| piece.absolute().at_most(&Number::signed_max(width)))
            }
            IntOp::Abs if self.negative.is_empty() => Some(self.clone()),
            IntOp::Abs => self.map(|piece| Some(piece.absolute())),
            _ => self.count(op),
        }
    }

    pub fn resize(&self, op: IntOp, flags: Flags, width: u32) -> Option<Self> {
        let zero_extends = op == IntOp::ResizeU && width > self.width;
        let changes_value = if zero_extends { Flags::NSW } else { Flags::NUW };
        let drops_negatives = flags.contains(Flags::NON_NEGATIVE)
            || flags.contains(changes_value) && width != self.width;
        if self.negative.is_empty() && width >= self.width
            || !drops_negatives && !zero_extends && width >= self.width
        {
            return Some(Self { width, ..self.clone() });
        }
        let results = |mut piece: Progression<W::Exact>| {
            if drops_negatives && piece.low.is_below_zero() {
                return None;
            }
            if zero_extends {
                return Some(piece.unsigned(self.width));
            }
            if flags.contains(Flags::NSW) {
                piece = piece.within(&Number::signed_min(width), &Number::signed_max(width))?;
            }
            if flags.contains(Flags::NUW) {
                piece = piece.at_most(&Number::low_bits(width))?;
            }
            Some(piece)
        };
        let mut hull = Hull::new(width);
        self.pieces().for_each(|piece| hull.add(results(piece)));
        hull.finish()?.with_bits(&self.bits.map(|mask| {
            if zero_extends { mask.and(&W::low_bits(self.width)) } else { mask.wrap(width) }
        }))
    }

    /// Which of `NSW`, `NUW` and `NON_NEGATIVE` a resize to `width` bits keeps for all members.
    pub fn flags_kept_by_resize(&self, op: IntOp, width: u32) -> Flags {
        let (non_negative, extends) = (self.negative.is_empty(), width > self.width);
        let (signed, unsigned) = match op {
            IntOp::ResizeS if extends => (true, non_negative),
            _ if extends => (non_negative, true),
            _ => (self.fits_signed(width), self.fits_unsigned(width)),
        };
        let mut flags = Flags::empty();
        flags.set(Flags::NSW, signed);
        flags.set(Flags::NUW, unsigned);
        flags.set(Flags::NON_NEGATIVE, non_negative);
        flags
    }

    pub fn fits_signed(&self, width: u32) -> bool {
        let fits = |end: &W| end.wrap(width) == *end;
        width >= self.width || fits(&self.first().low) && fits(&self.last().high)
    }

    pub fn fits_unsigned(&self, width: u32) -> bool {
        width >= self.width || self.negative.is_empty() && self.non_negative.high.length() <= width
    }
}
