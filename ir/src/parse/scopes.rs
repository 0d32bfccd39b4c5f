//! A table of the names in scope.
//!
//! Entries form a stack, and each hash bucket chains its entries newest first, so leaving a scope
//! unwinds them without hashing. Compilers number their names, and the hash keeps consecutive
//! numbers in adjacent buckets: a function of a million values then reads without cache misses.

use super::lexer::continues_suffix;

/// A name, with its hash.
#[derive(Clone, Copy, Debug)]
pub(super) struct Name<'a> {
    pub(super) text: &'a str,
    hash: u32,
}

impl<'a> Name<'a> {
    /// The sigil at `start` and the name after it, which may be empty.
    #[inline]
    pub(super) fn scan(text: &'a str, start: usize) -> Self {
        const MIXER: u32 = 0x9e37_79b1;
        let bytes = text.as_bytes();
        let (mut end, mut hash) = (start + 1, 1u32);
        let is_number = bytes.get(end).is_some_and(u8::is_ascii_digit);
        loop {
            while let Some(digit @ ..10) = bytes.get(end).map(|byte| byte.wrapping_sub(b'0')) {
                (end, hash) = (end + 1, hash.wrapping_mul(10).wrapping_add(digit.into()));
            }
            match bytes.get(end) {
                Some(&byte) if !is_number && continues_suffix(byte) => {
                    hash = (hash.rotate_left(15) ^ u32::from(byte)).wrapping_mul(MIXER);
                    end += 1;
                }
                _ => break,
            }
        }
        // Runs of numbers stay together, and multiples of a power of two spread out.
        Self { text: &text[start..end], hash: hash.wrapping_add((hash >> 8).wrapping_mul(MIXER)) }
    }
}

struct Entry<'a, T> {
    text: &'a str,
    hash: u32,
    /// The entry that was first in the bucket before this one, counted from 1.
    older: u32,
    item: T,
}

pub(super) struct Scopes<'a, T> {
    entries: Vec<Entry<'a, T>>,
    /// The newest entry of each bucket, counted from 1. The length is a power of two.
    buckets: Vec<u32>,
}

impl<T> Default for Scopes<'_, T> {
    fn default() -> Self {
        Self { entries: Vec::new(), buckets: vec![0; 1024] }
    }
}

impl<'a, T: Copy> Scopes<'a, T> {
    /// A mark for the scope that starts now.
    pub(super) fn mark(&self) -> usize {
        self.entries.len()
    }

    /// The newest item of this name, among those that were added since `mark`.
    #[inline]
    pub(super) fn get(&self, name: Name<'_>, mark: usize) -> Option<T> {
        let mut next = self.buckets[self.bucket(name.hash)] as usize;
        while next > mark {
            let entry = &self.entries[next - 1];
            if entry.hash == name.hash && same_bytes(entry.text, name.text) {
                return Some(entry.item);
            }
            next = entry.older as usize;
        }
        None
    }

    #[inline]
    pub(super) fn insert(&mut self, name: Name<'a>, item: T) {
        if self.entries.len() == self.buckets.len() {
            self.rehash(self.buckets.len() * 4);
        }
        let bucket = self.bucket(name.hash);
        let older = std::mem::replace(&mut self.buckets[bucket], self.entries.len() as u32 + 1);
        self.entries.push(Entry { text: name.text, hash: name.hash, older, item });
    }

    /// Makes room for `count` names in all.
    pub(super) fn reserve(&mut self, count: usize) {
        if count > self.buckets.len() {
            self.rehash(count.next_power_of_two());
            self.entries.reserve(count);
        }
    }

    /// The names that were added since `mark`, oldest first.
    pub(super) fn since(&self, mark: usize) -> impl Iterator<Item = (Name<'a>, T)> {
        self.entries[mark..]
            .iter()
            .map(|&Entry { text, hash, item, .. }| (Name { text, hash }, item))
    }

    /// Forgets the names that were added since `mark`.
    pub(super) fn leave(&mut self, mark: usize) {
        let mask = self.buckets.len() - 1;
        for entry in self.entries.drain(mark..).rev() {
            self.buckets[entry.hash as usize & mask] = entry.older;
        }
    }

    #[inline]
    fn bucket(&self, hash: u32) -> usize {
        hash as usize & (self.buckets.len() - 1)
    }

    #[cold]
    fn rehash(&mut self, buckets: usize) {
        self.buckets = vec![0; buckets];
        let mask = self.buckets.len() - 1;
        for (number, entry) in (1..).zip(&mut self.entries) {
            entry.older = std::mem::replace(&mut self.buckets[entry.hash as usize & mask], number);
        }
    }
}

/// Names are so short that a loop beats a call of `memcmp`.
#[inline]
fn same_bytes(left: &str, right: &str) -> bool {
    left.len() == right.len() && left.bytes().zip(right.bytes()).all(|(left, right)| left == right)
}
