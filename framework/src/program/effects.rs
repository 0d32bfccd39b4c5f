//! What an op does besides computing its results.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

/// What an op itself does, leaving out the ops in its regions and a known callee's body.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Effects {
    /// What it does to memory.
    pub memory: SmallVec<[MemoryEffect; 2]>,
    /// The position of an operand whose buffer its results point into, for a view or a cast.
    pub view_of: Option<usize>,
    /// It can be seen from outside, as output or a volatile access can: never remove or reorder it.
    pub observable: bool,
    /// It may stop the program or never finish.
    pub may_not_return: bool,
    /// Some operands make its behaviour undefined: it may be removed, but not run speculatively.
    pub may_be_undefined: bool,
}

impl Effects {
    /// No effect at all.
    pub fn pure() -> Self {
        Self::default()
    }

    /// Every effect.
    pub fn unknown() -> Self {
        let anywhere = |access| MemoryEffect { access, place: Place::Anywhere };
        Self {
            memory: smallvec![anywhere(Access::Read), anywhere(Access::Write)],
            view_of: None,
            observable: true,
            may_not_return: true,
            may_be_undefined: true,
        }
    }

    /// Adds a memory effect.
    pub fn with(mut self, access: Access, place: Place) -> Self {
        self.may_be_undefined |= access != Access::Allocate;
        self.memory.push(MemoryEffect { access, place });
        self
    }

    /// Whether any memory effect is of this kind.
    pub fn has(&self, access: Access) -> bool {
        self.memory.iter().any(|effect| effect.access == access)
    }

    /// Whether the op may go when nothing uses its results.
    pub fn is_removable(&self) -> bool {
        !(self.observable
            || self.may_not_return
            || self.has(Access::Write)
            || self.has(Access::Free))
    }
}

/// One thing that an op may do to memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MemoryEffect {
    /// What it does.
    pub access: Access,
    /// Where.
    pub place: Place,
}

/// A kind of memory effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Reads.
    Read,
    /// Writes.
    Write,
    /// Makes a new buffer, distinct from all others.
    Allocate,
    /// Ends a buffer's life.
    Free,
}

/// The memory that an effect touches. Positions are those of the op's operands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// Any memory.
    Anywhere,
    /// Any part of the buffer that the operand at this position points into.
    Buffer(usize),
    /// The buffer that the result at this position points to.
    Result(usize),
    /// Exactly one value, as a plain load or store touches. A load's result is the value read.
    Element {
        /// The operand that points to the memory.
        buffer: usize,
        /// The operands that index it, if any.
        indices: Range<usize>,
        /// For a store, the operand that it writes.
        stored: Option<usize>,
    },
}
