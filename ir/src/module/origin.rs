//! Where an op comes from.

use super::Link;
use crate::Attr;

/// An op's place and form in the source, and its `loc(...)`, in eight bytes.
#[derive(Clone, Copy)]
pub(crate) struct Origin {
    /// Where the op's name stands.
    pub(crate) offset: Link,
    /// The lowest bit marks generic form. The others count the location from 1.
    packed: u32,
}

impl Origin {
    pub(crate) const NONE: Self = Self { offset: Link::NONE, packed: 0 };

    #[inline]
    pub(crate) fn in_source(offset: usize, is_generic: bool) -> Self {
        Self { offset: Link::to(offset), packed: is_generic.into() }
    }

    #[inline]
    pub(crate) fn is_generic(self) -> bool {
        self.packed & 1 != 0
    }

    #[inline]
    pub(crate) fn location(self) -> Option<Attr> {
        (self.packed >> 1).checked_sub(1).map(Attr)
    }

    #[inline]
    pub(crate) fn set_location(&mut self, location: Option<Attr>) {
        self.packed = self.packed & 1 | location.map_or(0, |attr| attr.0 + 1) << 1;
    }
}
