//! Lattices made from one other: with a new least fact, and upside down.

use smallvec::SmallVec;

use super::{Lattice, Meet};

/// A lattice with a new fact below all others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Lifted<L> {
    /// Nothing yet. Joining with it changes nothing.
    #[default]
    Bottom,
    /// A fact of the inner lattice.
    Fact(L),
}

impl<L> Lifted<L> {
    /// The inner fact, if there is one.
    pub fn fact(&self) -> Option<&L> {
        match self {
            Self::Bottom => None,
            Self::Fact(fact) => Some(fact),
        }
    }
}

impl<L: Lattice> Lifted<L> {
    fn grow(&mut self, other: &Self, grow: impl FnOnce(&mut L, &L) -> bool) -> bool {
        match (&mut *self, other) {
            (_, Self::Bottom) => false,
            (Self::Fact(own), Self::Fact(other)) => grow(own, other),
            (Self::Bottom, _) => {
                *self = other.clone();
                true
            }
        }
    }
}

impl<L: Lattice> Lattice for Lifted<L> {
    fn join(&mut self, other: &Self) -> bool {
        self.grow(other, L::join)
    }

    fn widen(&mut self, other: &Self, thresholds: &[&Self]) -> bool {
        let thresholds: SmallVec<[_; 8]> = thresholds.iter().filter_map(|t| t.fact()).collect();
        self.grow(other, |own, other| own.widen(other, &thresholds))
    }

    fn narrow(&mut self, recomputed: &Self) {
        match (&mut *self, recomputed) {
            (Self::Fact(own), Self::Fact(recomputed)) => own.narrow(recomputed),
            _ => self.clone_from(recomputed),
        }
    }

    fn is_least(&self) -> bool {
        matches!(self, Self::Bottom)
    }
}

/// A lattice upside down, which turns "on some path" into "on every path".
///
/// `Dual<bool>` joins by and, and a dual set by intersection. It has no widening, so the inner
/// facts must be able to shrink only so often.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dual<L>(pub L);

impl<L: Meet> Lattice for Dual<L> {
    fn join(&mut self, other: &Self) -> bool {
        self.0.meet(&other.0)
    }
}

impl<L: Meet> Meet for Dual<L> {
    fn meet(&mut self, other: &Self) -> bool {
        self.0.join(&other.0)
    }
}
