//! The lists that a [`Program`](super::Program) returns.

use smallvec::SmallVec;

/// Handles, borrowed from the IR or collected on the spot. Short ones need no allocation.
///
/// Make one with `slice.into()`, `array.into()` or `iterator.collect()`, and read it as a slice.
#[derive(Clone, Debug)]
pub struct List<'a, T>(Storage<'a, T>);

#[derive(Clone, Debug)]
enum Storage<'a, T> {
    Borrowed(&'a [T]),
    Owned(SmallVec<[T; 4]>),
}

impl<T> Default for List<'_, T> {
    fn default() -> Self {
        Self(Storage::Borrowed(&[]))
    }
}

impl<T> std::ops::Deref for List<'_, T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match &self.0 {
            Storage::Borrowed(items) => items,
            Storage::Owned(items) => items,
        }
    }
}

impl<'a, T> From<&'a [T]> for List<'a, T> {
    #[inline]
    fn from(items: &'a [T]) -> Self {
        Self(Storage::Borrowed(items))
    }
}

impl<T, const N: usize> From<[T; N]> for List<'_, T> {
    #[inline]
    fn from(items: [T; N]) -> Self {
        items.into_iter().collect()
    }
}

impl<T> FromIterator<T> for List<'_, T> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self(Storage::Owned(items.into_iter().collect()))
    }
}
