//! Typed `u32` handles, and tables indexed by them.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

/// How many entries [`Table::set`] adds at once.
const SET_AHEAD: usize = 1024;

/// A small number that names one thing of one kind.
pub trait Handle: Copy + Eq + std::hash::Hash + std::fmt::Debug {
    /// The handle with this number.
    fn new(index: usize) -> Self;
    /// This handle's number.
    fn index(self) -> usize;
}

/// Declares a [`Handle`] type. An `Option` of it takes no more room than the handle.
#[macro_export]
macro_rules! handle {
    ($(#[$doc:meta])* $visibility:vis struct $name:ident = $prefix:literal;) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $visibility struct $name(::std::num::NonZeroU32);

        impl $name {
            /// The handle with this number, which must be below `u32::MAX`.
            #[inline]
            pub const fn new(index: usize) -> Self {
                assert!(index < u32::MAX as usize, "too many handles");
                Self(::std::num::NonZeroU32::new(index as u32 + 1).expect("the sum does not wrap"))
            }

            /// This handle's number.
            #[inline]
            pub const fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }

        impl $crate::handle::Handle for $name {
            #[inline]
            fn new(index: usize) -> Self {
                Self::new(index)
            }

            #[inline]
            fn index(self) -> usize {
                self.index()
            }
        }

        impl ::std::fmt::Debug for $name {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                write!(f, "{}{}", $prefix, self.index())
            }
        }
    };
}

/// A vector indexed by a handle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table<K, V> {
    items: Vec<V>,
    key: PhantomData<fn(K)>,
}

impl<K: Handle, V> Table<K, V> {
    /// A table with `len` copies of `value`.
    pub fn filled(len: usize, value: V) -> Self
    where
        V: Clone,
    {
        vec![value; len].into()
    }

    /// Appends `value` and returns its handle.
    #[inline]
    pub fn push(&mut self, value: V) -> K {
        self.items.push(value);
        K::new(self.items.len() - 1)
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// Whether there are no entries.
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// The entry for `key`, if the table reaches that far.
    #[inline]
    pub fn get(&self, key: K) -> Option<&V> {
        self.items.get(key.index())
    }

    /// The entry for `key`, after growing the table with defaults to reach it.
    #[inline]
    pub fn entry(&mut self, key: K) -> &mut V
    where
        V: Default,
    {
        if key.index() >= self.items.len() {
            self.items.resize_with(key.index() + 1, V::default);
        }
        &mut self.items[key.index()]
    }

    /// Sets the entry for `key` in a table of options, which grows in large steps to reach it.
    #[inline]
    pub(crate) fn set(&mut self, key: K, value: V)
    where
        V: Default + Clone,
    {
        if key.index() >= self.items.len() {
            self.items.resize(key.index() + SET_AHEAD, V::default());
        }
        self.items[key.index()] = value;
    }

    /// Makes room for `count` more entries.
    pub(crate) fn reserve(&mut self, count: usize) {
        self.items.reserve(count);
    }

    /// Removes all entries, and keeps only as much room as a function of common size needs.
    pub(crate) fn release(&mut self) {
        self.items.clear();
        self.items.shrink_to(1 << 15);
    }

    /// Makes room to [`set`](Self::set) keys up to `last`, so that the table is never copied.
    pub(crate) fn reserve_for(&mut self, last: Option<K>) {
        let count = last.map_or(0, |last| last.index() + SET_AHEAD);
        self.items.reserve(count.saturating_sub(self.items.len()));
    }

    /// Every handle, in order.
    pub fn keys(
        &self,
    ) -> impl DoubleEndedIterator<Item = K> + ExactSizeIterator + Clone + use<K, V> {
        (0..self.items.len()).map(K::new)
    }

    /// Every entry, in order.
    pub fn values(&self) -> &[V] {
        &self.items
    }

    /// Every entry, in order, for changing.
    pub fn values_mut(&mut self) -> &mut [V] {
        &mut self.items
    }

    /// Every entry, in order, by value.
    pub fn into_values(self) -> impl Iterator<Item = V> {
        self.items.into_iter()
    }

    /// Every handle with its entry, in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (K, &V)> + ExactSizeIterator + Clone {
        self.keys().zip(&self.items)
    }

    /// Removes every entry and keeps the room.
    pub fn clear(&mut self) {
        self.items.clear();
    }
}

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<K, V> From<Vec<V>> for Table<K, V> {
    fn from(items: Vec<V>) -> Self {
        Self { items, key: PhantomData }
    }
}

impl<K, V> FromIterator<V> for Table<K, V> {
    fn from_iter<I: IntoIterator<Item = V>>(items: I) -> Self {
        Vec::from_iter(items).into()
    }
}

impl<K: Handle, V> Index<K> for Table<K, V> {
    type Output = V;

    #[inline]
    fn index(&self, key: K) -> &V {
        &self.items[key.index()]
    }
}

impl<K: Handle, V> IndexMut<K> for Table<K, V> {
    #[inline]
    fn index_mut(&mut self, key: K) -> &mut V {
        &mut self.items[key.index()]
    }
}

/// A list of items for each handle, in two allocations.
#[derive(Clone, Debug)]
pub struct Lists<K, V> {
    starts: Box<[u32]>,
    items: Box<[V]>,
    key: PhantomData<fn(K)>,
}

impl<K: Handle, V: Copy> Lists<K, V> {
    /// Groups `pairs` by their keys, all below `keys`. Each list keeps the order of the pairs.
    pub fn group(keys: usize, pairs: impl Iterator<Item = (K, V)> + Clone) -> Self {
        let mut starts = vec![0u32; keys + 1];
        let mut filler = None;
        pairs.clone().for_each(|(key, value)| {
            starts[key.index() + 1] += 1;
            filler = Some(value);
        });
        let mut total = 0;
        for start in &mut starts[1..] {
            total += std::mem::replace(start, total);
        }
        let mut items = filler.map_or_else(Vec::new, |value| vec![value; total as usize]);
        // Filling moves each list's cursor to its end, which is the next list's start.
        pairs.for_each(|(key, value)| {
            let cursor = &mut starts[key.index() + 1];
            items[*cursor as usize] = value;
            *cursor += 1;
        });
        Self { starts: starts.into(), items: items.into(), key: PhantomData }
    }

    /// The number of lists.
    pub fn keys(&self) -> usize {
        self.starts.len() - 1
    }

    /// All lists, one after the other.
    pub fn items(&self) -> &[V] {
        &self.items
    }

    /// Where the list for `key` lies in [`items`](Self::items).
    #[inline]
    pub fn range(&self, key: K) -> std::ops::Range<usize> {
        self.starts[key.index()] as usize..self.starts[key.index() + 1] as usize
    }
}

impl<K: Handle, V: Copy> Index<K> for Lists<K, V> {
    type Output = [V];

    #[inline]
    fn index(&self, key: K) -> &[V] {
        &self.items[self.range(key)]
    }
}

/// A run of items in a shared pool.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Span {
    start: u32,
    end: u32,
}

impl Span {
    /// Appends `items` to `pool`.
    pub fn append<T>(pool: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Self {
        let start = pool.len();
        pool.extend(items);
        Self::new(start..pool.len())
    }

    pub fn new(range: std::ops::Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }

    #[inline]
    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline]
    pub fn of<T>(self, pool: &[T]) -> &[T] {
        &pool[self.range()]
    }
}
