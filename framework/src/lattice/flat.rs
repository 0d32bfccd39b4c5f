//! The lattice of constant propagation, over any type.

use std::fmt::Debug;

use super::{Lattice, Lifted, Meet, assign};

/// One known thing, or anything. Two different things join to [`Unknown`](Self::Unknown).
///
/// ```text
///      Unknown
///     /   |   \
///    a    b    c  ...
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Flat<T> {
    /// Exactly this.
    Known(T),
    /// Anything.
    Unknown,
}

impl<T> Flat<T> {
    /// The thing, if it is known.
    pub fn known(&self) -> Option<&T> {
        match self {
            Self::Known(thing) => Some(thing),
            Self::Unknown => None,
        }
    }
}

impl<T> From<Option<T>> for Flat<T> {
    fn from(thing: Option<T>) -> Self {
        thing.map_or(Self::Unknown, Self::Known)
    }
}

impl<T: Clone + PartialEq + Debug> Lattice for Flat<T> {
    fn join(&mut self, other: &Self) -> bool {
        self != other && assign(self, Self::Unknown)
    }
}

/// Two different things meet in nothing, so only the lifted lattice has a meet.
impl<T: Clone + PartialEq + Debug> Meet for Lifted<Flat<T>> {
    fn meet(&mut self, other: &Self) -> bool {
        if other.covers(self) {
            return false;
        }
        *self = if self.covers(other) { other.clone() } else { Self::Bottom };
        true
    }
}
