//! Sets of any ordered type, joined by union.

use std::collections::BTreeSet;
use std::fmt::{self, Debug};

use super::{Lattice, Meet};

/// Up to `LIMIT` things, or anything. A set that outgrows the limit becomes [`all`](Self::all).
///
/// The limit makes every loop settle and every step cheap, whatever the things are. A `BTreeSet` is
/// the lattice without a limit.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Set<T, const LIMIT: usize = 16>(Option<Vec<T>>);

impl<T: Ord, const LIMIT: usize> Set<T, LIMIT> {
    /// The set of nothing.
    pub fn empty() -> Self {
        Self(Some(Vec::new()))
    }

    /// The set of one thing.
    pub fn of(member: T) -> Self {
        Self::from_iter([member])
    }

    /// The set of everything.
    pub fn all() -> Self {
        Self(None)
    }

    /// The members in order, or `None` for the set of everything.
    pub fn members(&self) -> Option<&[T]> {
        self.0.as_deref()
    }

    /// Whether `member` is in the set.
    pub fn contains(&self, member: &T) -> bool {
        self.members().is_none_or(|members| members.binary_search(member).is_ok())
    }

    /// Adds `member`, and reports whether that changed the set.
    pub fn insert(&mut self, member: T) -> bool {
        let Some(members) = &mut self.0 else { return false };
        match members.binary_search(&member) {
            Ok(_) => return false,
            Err(_) if members.len() == LIMIT => self.0 = None,
            Err(position) => members.insert(position, member),
        }
        true
    }
}

impl<T: Ord, const LIMIT: usize> Default for Set<T, LIMIT> {
    fn default() -> Self {
        Self::empty()
    }
}

impl<T: Ord, const LIMIT: usize> FromIterator<T> for Set<T, LIMIT> {
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        let mut set = Self::empty();
        for member in members {
            set.insert(member);
        }
        set
    }
}

impl<T: Debug, const LIMIT: usize> Debug for Set<T, LIMIT> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Some(members) => f.debug_set().entries(members).finish(),
            None => f.write_str("all"),
        }
    }
}

impl<T: Ord + Clone + Debug, const LIMIT: usize> Lattice for Set<T, LIMIT> {
    fn join(&mut self, other: &Self) -> bool {
        let Some(others) = other.members() else { return self.0.take().is_some() };
        others.iter().fold(false, |changed, member| self.insert(member.clone()) | changed)
    }

    fn is_least(&self) -> bool {
        self.members().is_some_and(<[T]>::is_empty)
    }
}

impl<T: Ord + Clone + Debug, const LIMIT: usize> Meet for Set<T, LIMIT> {
    fn meet(&mut self, other: &Self) -> bool {
        let Some(members) = &mut self.0 else {
            self.clone_from(other);
            return other.0.is_some();
        };
        let before = members.len();
        members.retain(|member| other.contains(member));
        members.len() != before
    }
}

impl<T: Ord + Clone + Debug> Lattice for BTreeSet<T> {
    fn join(&mut self, other: &Self) -> bool {
        let before = self.len();
        self.extend(other.iter().cloned());
        self.len() != before
    }

    fn is_least(&self) -> bool {
        self.is_empty()
    }
}

impl<T: Ord + Clone + Debug> Meet for BTreeSet<T> {
    fn meet(&mut self, other: &Self) -> bool {
        let before = self.len();
        self.retain(|member| other.contains(member));
        self.len() != before
    }
}
