//! Comparisons: deciding them, and what is left of a fact where one holds.

use regionflow_framework::{Predicate, Relation};

use super::product::{Product, Span};
use super::word::{Number, Word};

impl<W: Word> Product<W> {
    /// The ways in which a member can compare with a member of `other`.
    #[inline]
    pub fn outcomes(&self, other: &Self) -> Relation {
        let both = |a: &Span<W>, b: &Span<W>| !a.is_empty() && !b.is_empty();
        let mut outcomes = Relation::empty();
        outcomes.set(Relation::SLT_UGT, both(&self.negative, &other.non_negative));
        outcomes.set(Relation::SGT_ULT, both(&self.non_negative, &other.negative));
        for (a, b) in self.shared_halves(other) {
            if a.low < b.high {
                outcomes |= Relation::SLT_ULT;
            }
            if a.high > b.low {
                outcomes |= Relation::SGT_UGT;
            }
            if a.low <= b.high && a.high >= b.low {
                outcomes |= Relation::EQUAL;
            }
        }
        outcomes
    }

    /// The answer to `predicate`, if all members that can compare as `relation` says agree on it.
    #[inline]
    pub fn decide(&self, predicate: Predicate, other: &Self, relation: Relation) -> Option<bool> {
        let outcomes = self.outcomes(other) & relation;
        if outcomes.is_empty() {
            return None;
        }
        // Bits and strides can only rule out equality, so they are asked only if that would help.
        outcomes.decides(predicate).or_else(|| {
            (outcomes - Relation::EQUAL).decides(predicate).filter(|_| !self.overlaps(other))
        })
    }

    fn overlaps(&self, other: &Self) -> bool {
        match (self.as_constant(), other.as_constant()) {
            (_, Some(value)) => self.contains(value),
            (Some(value), _) => other.contains(value),
            _ => self.meet(other).is_some(),
        }
    }

    /// The members for which `predicate` holds with some member of `other` on the right.
    pub fn satisfying(&self, predicate: Predicate, other: &Self) -> Option<Self> {
        use Predicate::*;
        match predicate {
            Eq => return self.meet(other),
            Ne => return other.as_constant().map_or(Some(self.clone()), |c| self.without(c)),
            _ => {}
        }
        let signed = predicate.is_signed();
        let read = |fact: &Self| if signed { fact.signed() } else { fact.unsigned() };
        let (own, limits) = (read(self), read(other));
        let strict = i64::from(matches!(predicate, Slt | Sgt | Ult | Ugt));
        let (low, high) = if matches!(predicate, Slt | Sle | Ult | Ule) {
            (own.low.clone(), limits.high.offset(-strict))
        } else {
            (limits.low.offset(strict), own.high.clone())
        };
        if low <= own.low && own.high <= high {
            return Some(self.clone());
        }
        self.filter(|piece| {
            if signed { piece } else { piece.unsigned(self.width) }.within(&low, &high)
        })
    }

    #[inline]
    pub fn ends_at(&self, value: &W) -> bool {
        self.spans().any(|span| span.low == *value || span.high == *value)
    }

    /// The members other than `value`. Only the end of a half can be left out.
    pub fn without(&self, value: &W) -> Option<Self> {
        if !self.ends_at(value) {
            return Some(self.clone());
        }
        let value = value.exact();
        self.filter(|piece| {
            if piece.low == value {
                piece.at_least(&value.offset(1))
            } else if piece.high == value {
                piece.at_most(&value.offset(-1))
            } else {
                Some(piece)
            }
        })
    }
}
