//! Tables for the handles of one part of a program.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use regionflow_framework::handle::Handle;

const PAGE: usize = 128;

/// A table with an entry for every handle, which takes room only near those that were changed.
#[derive(Debug)]
pub(crate) struct Paged<K, V> {
    pages: Vec<Option<Box<[V; PAGE]>>>,
    default: V,
    key: PhantomData<fn(K)>,
}

impl<K, V: Default> Default for Paged<K, V> {
    fn default() -> Self {
        Self { pages: Vec::new(), default: V::default(), key: PhantomData }
    }
}

impl<K: Handle, V> Paged<K, V> {
    /// The entries that may have been changed, in order.
    pub fn iter(&self) -> impl Iterator<Item = (K, &V)> {
        let pages = self.pages.iter().zip((0..).step_by(PAGE));
        pages.flat_map(|(page, first)| {
            (first..).map(K::new).zip(page.as_deref().into_iter().flatten())
        })
    }
}

impl<K: Handle, V> Index<K> for Paged<K, V> {
    type Output = V;

    #[inline]
    fn index(&self, key: K) -> &V {
        match self.pages.get(key.index() / PAGE) {
            Some(Some(page)) => &page[key.index() % PAGE],
            _ => &self.default,
        }
    }
}

impl<K: Handle, V: Default> IndexMut<K> for Paged<K, V> {
    #[inline]
    fn index_mut(&mut self, key: K) -> &mut V {
        let page = key.index() / PAGE;
        if page >= self.pages.len() {
            self.pages.resize_with(page + 1, || None);
        }
        &mut self.pages[page].get_or_insert_with(new_page)[key.index() % PAGE]
    }
}

/// As [`Paged`], for large entries that few handles have.
#[derive(Debug)]
pub(crate) struct Sparse<K, V> {
    /// Number zero is that of the default entry.
    numbers: Paged<K, u32>,
    entries: Paged<u32, V>,
    count: u32,
}

impl<K, V: Default> Default for Sparse<K, V> {
    fn default() -> Self {
        Self { numbers: Paged::default(), entries: Paged::default(), count: 0 }
    }
}

impl<K: Handle, V> Index<K> for Sparse<K, V> {
    type Output = V;

    #[inline]
    fn index(&self, key: K) -> &V {
        &self.entries[self.numbers[key]]
    }
}

impl<K: Handle, V: Default> IndexMut<K> for Sparse<K, V> {
    #[inline]
    fn index_mut(&mut self, key: K) -> &mut V {
        let number = &mut self.numbers[key];
        if *number == 0 {
            self.count += 1;
            *number = self.count;
        }
        &mut self.entries[*number]
    }
}

#[cold]
fn new_page<V: Default>() -> Box<[V; PAGE]> {
    let page = Box::from_iter(std::iter::repeat_with(V::default).take(PAGE));
    Box::<[V]>::try_into(page).ok().expect("it has the length of a page")
}
