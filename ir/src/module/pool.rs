//! Many short lists in one vector, so that an op needs no allocation of its own.

use std::ops::Range;

use rustc_hash::FxHashMap;

/// A list in a [`Pool`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct List {
    pub(crate) start: u32,
    pub(crate) len: u32,
}

impl List {
    #[inline]
    pub(crate) fn between(start: usize, end: usize) -> Self {
        // An empty list must not share its start, and so its room, with a later one.
        if start == end {
            Self::default()
        } else {
            Self { start: start as u32, len: (end - start) as u32 }
        }
    }

    #[inline]
    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

#[derive(Clone)]
pub(crate) struct Pool<T> {
    pub(crate) items: Vec<T>,
    /// The room of the lists that have grown, by their start. Others have none to spare.
    capacities: FxHashMap<u32, u32>,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { items: Vec::new(), capacities: FxHashMap::default() }
    }
}

impl<T: Copy> Pool<T> {
    #[inline]
    pub(crate) fn get(&self, list: List) -> &[T] {
        &self.items[list.range()]
    }

    #[inline]
    pub(crate) fn add(&mut self, items: impl IntoIterator<Item = T>) -> List {
        let start = self.items.len();
        self.items.extend(items);
        List::between(start, self.items.len())
    }

    /// Appends in amortised constant time; the list may move.
    pub(crate) fn push(&mut self, list: &mut List, item: T) {
        let end = list.range().end;
        if list.len == 0 {
            *list = self.add([item]);
            return;
        } else if self.capacities.get(&list.start).is_some_and(|&room| room > list.len) {
            self.items[end] = item;
        } else if end == self.items.len() {
            self.items.push(item);
        } else {
            let start = self.items.len();
            self.items.extend_from_within(list.range());
            self.items.resize(start + 2 * list.len as usize, item);
            list.start = start as u32;
            self.capacities.insert(list.start, 2 * list.len);
        }
        list.len += 1;
    }

    /// Replaces the contents; the list may move.
    pub(crate) fn set(&mut self, list: &mut List, items: &[T]) {
        let kept = items.len().min(list.len as usize);
        list.len = kept as u32;
        self.items[list.range()].copy_from_slice(&items[..kept]);
        for &item in &items[kept..] {
            self.push(list, item);
        }
    }
}
