//! Sets of handles, one bit each.

use std::fmt;
use std::marker::PhantomData;

use super::{Lattice, Meet};
use crate::Handle;

/// A set of handles, or of `u32`s, joined by union. It needs no size: it grows as required, and can
/// also hold everything but a few.
///
/// Copying and joining cost a bit for each number up to the largest mentioned, so it suits small,
/// dense numbers. For a few of a large program's values, take a [`Map`](super::Map) to `bool`.
#[derive(Clone, PartialEq, Eq)]
pub struct BitSet<H = u32> {
    /// The last is never the [`rest_word`](Self::rest_word), so equal sets are stored alike.
    words: Vec<usize>,
    /// Whether the handles past the last bit are members.
    rest: bool,
    handle: PhantomData<fn(H)>,
}

const WORD: usize = usize::BITS as usize;

impl<H: Handle> BitSet<H> {
    /// The set of nothing.
    pub fn empty() -> Self {
        Self { words: Vec::new(), rest: false, handle: PhantomData }
    }

    /// The set of everything.
    pub fn all() -> Self {
        Self { rest: true, ..Self::empty() }
    }

    /// Whether `member` is in the set.
    pub fn contains(&self, member: H) -> bool {
        let word = self.words.get(member.index() / WORD);
        word.map_or(self.rest, |word| word >> (member.index() % WORD) & 1 == 1)
    }

    /// Adds `member`, and reports whether that changed the set.
    pub fn insert(&mut self, member: H) -> bool {
        self.set(member, true)
    }

    /// Takes out `member`, and reports whether that changed the set.
    pub fn remove(&mut self, member: H) -> bool {
        self.set(member, false)
    }

    /// The members in order, or `None` if the set holds all but a few.
    pub fn members(&self) -> Option<impl Iterator<Item = H>> {
        (!self.rest).then(|| self.exceptions())
    }

    /// The handles whose membership differs from `rest`, in order.
    fn exceptions(&self) -> impl Iterator<Item = H> {
        self.words.iter().zip((0..).step_by(WORD)).flat_map(|(&word, first)| {
            let mut left = word ^ self.rest_word();
            std::iter::from_fn(move || {
                let bit = (left != 0).then(|| left.trailing_zeros() as usize)?;
                left ^= 1 << bit;
                Some(H::new(first + bit))
            })
        })
    }

    fn set(&mut self, member: H, present: bool) -> bool {
        if self.contains(member) == present {
            return false;
        }
        self.reach(member.index() / WORD + 1);
        self.words[member.index() / WORD] ^= 1 << (member.index() % WORD);
        self.trim();
        true
    }

    fn rest_word(&self) -> usize {
        if self.rest { usize::MAX } else { 0 }
    }

    fn reach(&mut self, words: usize) {
        self.words.resize(self.words.len().max(words), self.rest_word());
    }

    fn trim(&mut self) {
        let last = self.words.iter().rposition(|&word| word != self.rest_word());
        self.words.truncate(last.map_or(0, |last| last + 1));
    }

    fn combine(&mut self, other: &Self, combine: impl Fn(usize, usize) -> usize) -> bool {
        self.reach(other.words.len());
        let rest = combine(self.rest_word(), other.rest_word()) != 0;
        let mut changed = super::assign(&mut self.rest, rest);
        let others = other.words.iter().copied().chain(std::iter::repeat(other.rest_word()));
        for (own, other) in self.words.iter_mut().zip(others) {
            changed |= super::assign(own, combine(*own, other));
        }
        self.trim();
        changed
    }
}

impl<H: Handle> Default for BitSet<H> {
    fn default() -> Self {
        Self::empty()
    }
}

impl<H: Handle> FromIterator<H> for BitSet<H> {
    fn from_iter<I: IntoIterator<Item = H>>(members: I) -> Self {
        let mut set = Self::empty();
        for member in members {
            set.insert(member);
        }
        set
    }
}

impl<H: Handle> fmt::Debug for BitSet<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.members() {
            Some(members) => f.debug_set().entries(members).finish(),
            None if self.words.is_empty() => f.write_str("all"),
            None => {
                f.write_str("all but ")?;
                f.debug_set().entries(self.exceptions()).finish()
            }
        }
    }
}

impl<H: Handle> Lattice for BitSet<H> {
    fn join(&mut self, other: &Self) -> bool {
        self.combine(other, |own, other| own | other)
    }

    fn is_least(&self) -> bool {
        !self.rest && self.words.is_empty()
    }
}

impl<H: Handle> Meet for BitSet<H> {
    fn meet(&mut self, other: &Self) -> bool {
        self.combine(other, |own, other| own & other)
    }
}
