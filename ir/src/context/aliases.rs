//! The `#name = ...` and `!name = ...` of the source.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Part;

/// Aliases in the order of their definitions. A name includes its `#` or `!`.
#[derive(Clone, Default)]
pub(crate) struct Aliases {
    parts: IndexMap<Box<str>, Part, FxBuildHasher>,
    /// The position of each part's first alias.
    positions: FxHashMap<Part, u32>,
}

impl Aliases {
    pub(crate) fn define(&mut self, name: &str, part: Part) {
        self.positions.entry(part).or_insert(self.parts.len() as u32);
        self.parts.insert(name.into(), part);
    }

    pub(crate) fn get(&self, name: &str) -> Option<Part> {
        self.parts.get(name).copied()
    }

    /// The position of the alias `name`, and what it stands for.
    pub(crate) fn find(&self, name: &str) -> Option<(usize, Part)> {
        self.parts.get_full(name).map(|(position, _, &part)| (position, part))
    }

    /// The position and name of the first alias of `part`.
    #[inline]
    pub(crate) fn name_of(&self, part: Part) -> Option<(usize, &str)> {
        let position = *self.positions.get(&part)? as usize;
        Some((position, self.parts.get_index(position)?.0))
    }

    pub(crate) fn count(&self) -> usize {
        self.parts.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, Part)> {
        self.parts.iter().map(|(name, &part)| (&**name, part))
    }
}
