//! Facts, and how they merge where control flow does.
//!
//! Most facts can be put together from the lattices here:
//!
//! | Lattice | Says | Joins by |
//! |---|---|---|
//! | `bool` | something may be so | or |
//! | [`Flat`] | exactly this, or anything | keeping what both say |
//! | [`Set`] | one of these few, or anything | union, up to a limit |
//! | [`BitSet`], `BTreeSet` | any of these | union |
//! | [`Map`], `BTreeMap` | a fact for each key | joining each key's facts |
//! | tuples | several facts at once | joining each member |
//! | [`Lifted`] | nothing yet, or a fact | the fact's own join |
//! | [`Dual`] | something must be so | the fact's [`Meet`] |
//!
//! [`laws`] checks a lattice of your own.

mod bit_set;
mod flat;
pub mod laws;
mod map;
mod set;
#[cfg(test)]
mod tests;
mod trie;
mod tuple;
mod wrappers;

pub use bit_set::BitSet;
pub use flat::Flat;
pub use map::Map;
pub use set::Set;
pub use wrappers::{Dual, Lifted};

use std::fmt::Debug;

/// A fact about a value or a program point. A larger fact allows more and so says less.
///
/// There is no bottom element to write: the solver itself keeps track of what it has not reached.
pub trait Lattice: Clone + PartialEq + Debug {
    /// Grows `self` to cover `other` too, and reports whether it changed.
    fn join(&mut self, other: &Self) -> bool;

    /// As [`join`](Self::join), at the head of a loop whose fact keeps growing.
    ///
    /// Jump far enough that any series of calls settles. `thresholds` are the facts of a few values
    /// that the loop compares this one with, which make good places to stop; after some jumps the
    /// list is empty. The default suits a lattice in which facts can grow only a few times.
    fn widen(&mut self, other: &Self, _thresholds: &[&Self]) -> bool {
        self.join(other)
    }

    /// Shrinks a widened fact towards `recomputed`, which it must still cover afterwards.
    ///
    /// The solver narrows a bounded number of times, so the default simply takes the new fact.
    fn narrow(&mut self, recomputed: &Self) {
        self.clone_from(recomputed);
    }

    /// Whether `self` allows everything that `other` does.
    fn covers(&self, other: &Self) -> bool {
        !self.clone().join(other)
    }

    /// Whether every fact covers `self`. It only lets a [`Map`] skip work, so `false` is always safe.
    fn is_least(&self) -> bool {
        false
    }
}

/// A lattice whose facts can also be intersected, which [`Dual`] needs.
pub trait Meet: Lattice {
    /// Shrinks `self` to what `other` allows too, and reports whether it changed.
    fn meet(&mut self, other: &Self) -> bool;
}

impl Lattice for bool {
    fn join(&mut self, other: &Self) -> bool {
        assign(self, *self || *other)
    }

    fn is_least(&self) -> bool {
        !self
    }
}

impl Meet for bool {
    fn meet(&mut self, other: &Self) -> bool {
        assign(self, *self && *other)
    }
}

/// Stores `new` in `fact` and reports whether that changed it, as a [`join`](Lattice::join) must.
fn assign<T: PartialEq>(fact: &mut T, new: T) -> bool {
    let changed = *fact != new;
    *fact = new;
    changed
}
