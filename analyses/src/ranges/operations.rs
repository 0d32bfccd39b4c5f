//! Operations and constraints on [`IntRange`]s. Operands that don't fit an operation give unknown.

use regionflow_framework::{
    Constraint, Flags, Int, IntOp, Lattice, LoopQuantity, Relation, ValueType,
};

use super::arithmetic::Operands;
use super::fact::{IntRange, Stored, for_width};
use super::loops;
use super::product::Product;

/// The width that [`Flags::PORTABLE`] operands may have on the target.
const NARROW_INDEX: u32 = 32;

#[inline]
fn widest(width: u32, operands: &[&IntRange]) -> u32 {
    operands.iter().filter_map(|operand| operand.width()).fold(width, u32::max)
}

impl IntRange {
    /// The fact of `op`'s result, of `width` bits. It is unknown if there never is a result.
    ///
    /// `relation` is what else is known of two operands: [`Relation::all`] if nothing.
    #[inline]
    pub fn evaluate(
        op: IntOp,
        flags: Flags,
        operands: &[&Self],
        width: u32,
        relation: Relation,
    ) -> Self {
        let result = match operands {
            [condition, a, b] if op == IntOp::Select => {
                Some(select(condition, a, b)).filter(|result| result.width() == Some(width))
            }
            _ => for_width!(widest(width, operands), apply(op, flags, operands, width, relation)),
        };
        match result {
            Some(result) if flags.contains(Flags::PORTABLE) => {
                result.portable(op, operands, relation)
            }
            Some(result) => result,
            None => Self::unknown(ValueType::Int(width)),
        }
    }

    /// Keeps a result from being a constant that a 32-bit target might not agree with.
    fn portable(mut self, op: IntOp, operands: &[&Self], relation: Relation) -> Self {
        use IntOp::*;
        let Some(value) = self.constant() else { return self };
        if matches!(op, Add | Sub | Mul | And | Or | Xor | Select) {
            return self;
        }
        let plain = |op, operands: &[&Self], width| {
            Self::evaluate(op, Flags::empty(), operands, width, relation)
        };
        let narrow: Vec<_> =
            operands.iter().map(|fact| plain(ResizeS, &[fact], NARROW_INDEX)).collect();
        let keeps_width = matches!(op, Compare(_) | ResizeS | ResizeU);
        let width = if keeps_width { value.width() } else { NARROW_INDEX };
        let on_target = plain(op, &narrow.iter().collect::<Vec<_>>(), width);
        if on_target.constant() != Some(value.resize_unsigned(width)) {
            self.join(&plain(ResizeS, &[&on_target], value.width()));
        }
        self
    }

    /// The promises that `op`, with a result of `width` bits, keeps on all these operands.
    ///
    /// They are [`Flags::NSW`] and [`Flags::NUW`] for an add, subtract, multiply, left shift or
    /// resize, and [`Flags::NON_NEGATIVE`] for a resize.
    pub fn kept_flags(op: IntOp, operands: &[&Self], width: u32, relation: Relation) -> Flags {
        fn kept<W: Stored>(
            op: IntOp,
            operands: &[&IntRange],
            width: u32,
            relation: Relation,
        ) -> Option<Flags> {
            match operands {
                [a] if matches!(op, IntOp::ResizeS | IntOp::ResizeU) => {
                    Some(W::load(a)?.flags_kept_by_resize(op, width))
                }
                [a, b] => {
                    let (left, right) = (&*W::load(a)?, &*W::load(b)?);
                    let operands = Operands { left, right, flags: Flags::empty(), relation };
                    (left.width == right.width).then(|| operands.kept_flags(op))
                }
                _ => None,
            }
        }
        for_width!(widest(0, operands), kept(op, operands, width, relation)).unwrap_or_default()
    }

    /// The fact of a quantity of a counted loop. It is unknown if the loop cannot run.
    pub fn of_loop(quantity: LoopQuantity, operands: &[&Self], width: u32) -> Self {
        fn of_loop<W: Stored>(
            quantity: LoopQuantity,
            operands: &[&IntRange],
            width: u32,
        ) -> Option<IntRange> {
            let [a, b, c] = operands else { return None };
            let (a, b, c) = (W::load(a)?, W::load(b)?, W::load(c)?);
            let is_sum = matches!(quantity, LoopQuantity::Sum | LoopQuantity::PartialSum);
            let fit = a.width == width && b.width == width && (is_sum || c.width == width);
            fit.then(|| loops::evaluate(quantity, [&a, &b, &c]).map(W::store))?
        }
        for_width!(widest(width, operands), of_loop(quantity, operands, width))
            .unwrap_or_else(|| Self::unknown(ValueType::Int(width)))
    }

    /// What is left where `constraint` holds, or `None` if it cannot hold.
    #[inline]
    pub fn refine(&self, constraint: Constraint<'_, Self>) -> Option<Self> {
        let width = match constraint {
            Constraint::Produces { result, .. } => widest(0, &[self, result]),
            _ => self.width().unwrap_or(0),
        };
        for_width!(width, refine(self, constraint))
    }
}

fn select(condition: &IntRange, a: &IntRange, b: &IntRange) -> IntRange {
    match condition.constant() {
        Some(truth) => if truth.is_zero() { b } else { a }.clone(),
        None => {
            let mut either = a.clone();
            either.join(b);
            either
        }
    }
}

#[inline]
fn apply<W: Stored>(
    op: IntOp,
    flags: Flags,
    operands: &[&IntRange],
    width: u32,
    relation: Relation,
) -> Option<IntRange> {
    let result = match operands {
        [a] => {
            let a = W::load(a)?;
            op.accepts(&[a.width], width).then(|| a.apply(op, flags, width))?
        }
        [a, b] => {
            let (left, right) = (&*W::load(a)?, &*W::load(b)?);
            let fit = op.accepts(&[left.width, right.width], width);
            fit.then(|| Operands { left, right, flags, relation }.apply(op))?
        }
        _ => None,
    };
    result.map(W::store)
}

#[inline]
fn refine<W: Stored>(fact: &IntRange, constraint: Constraint<'_, IntRange>) -> Option<IntRange> {
    let unchanged = || Some(fact.clone());
    let Some(own) = W::load(fact) else { return unchanged() };
    let refined = match constraint {
        Constraint::Is(value) if value.width() == own.width => {
            let value = W::from_int(value);
            own.contains(&value).then(|| Product::constant(own.width, value))
        }
        Constraint::IsNoneOf(values) => without_any(own.into_owned(), values),
        Constraint::Compares(predicate, other) => match W::load(other) {
            Some(other) if other.width == own.width => own.satisfying(predicate, &other),
            _ => return unchanged(),
        },
        Constraint::Produces { op, flags, position, other, result } => {
            let Some(result) = W::load(result) else { return unchanged() };
            match other.and_then(W::load) {
                None if op.accepts(&[own.width], result.width) => own.producing(op, flags, &result),
                Some(other) if op.accepts(&[own.width, other.width], result.width) => {
                    let (left, right) = if position == 0 { (&own, &other) } else { (&other, &own) };
                    Operands::new(left, right, flags).producing(op, position, &result)
                }
                _ => return unchanged(),
            }
        }
        Constraint::Is(_) => return unchanged(),
    };
    refined.map(W::store)
}

/// Going up through the sorted values trims the lower ends, and coming back the upper ones.
fn without_any<W: Stored>(mut fact: Product<W>, values: &[Int]) -> Option<Product<W>> {
    let width = fact.width;
    for value in values.iter().chain(values.iter().rev()).filter(|value| value.width() == width) {
        let value = W::from_int(value);
        if fact.ends_at(&value) {
            fact = fact.without(&value)?;
        }
    }
    Some(fact)
}
