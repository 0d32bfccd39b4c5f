//! Facts, and how they merge where control flow does.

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
}
