//! Places in memory, and whether two of them overlap.

use regionflow_framework::control::SegmentId;
use regionflow_framework::{Op, Value};
use smallvec::SmallVec;

use super::index::{Index, Run};
use super::sums::Sum;
use super::{Aliases, Buffer};

/// Whether two locations have memory in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlap {
    /// They never do.
    No,
    /// They may.
    Maybe,
    /// They are the same element, or the same bytes.
    Exact,
}

/// Which values are the same at two accesses that are being compared.
///
/// A value that a loop defines is a different one on each trip, so `a[i]` is not the `a[i]` of the
/// trip before, and may be its `a[i + 1]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trip {
    /// All are: nothing that both accesses use is defined again between them.
    Same,
    /// Those that are defined before this segment, the head of a loop that may have gone round.
    Across(SegmentId),
}

impl Trip {
    /// Only arguments, constants and the other values of a function's first segment are the same.
    pub const ANY: Self = Self::Across(SegmentId::new(1));

    /// Whether the values that the segment `home` defines are the same.
    pub(super) fn keeps(self, home: SegmentId) -> bool {
        match self {
            Self::Same => true,
            Self::Across(head) => home < head,
        }
    }
}

/// The pointer from which indices or offsets count.
#[derive(Clone, Copy, Debug)]
pub(super) struct Origin {
    pub buffer: Buffer,
    /// `None` is the start of the buffer, an allocation or a global.
    pub pointer: Option<Value>,
    /// The segment that defines it.
    pub home: SegmentId,
    /// Whether different indices name different elements.
    pub distinct: bool,
    /// In a location, the op that touches it.
    pub user: Option<Op>,
}

/// Where a pointer points.
#[derive(Clone, Debug)]
pub(super) struct Address {
    pub origin: Origin,
    pub shift: Shift,
}

/// How far a pointer is from its [`Origin`].
#[derive(Clone, Debug)]
pub(super) enum Shift {
    None,
    Bytes(Index),
    /// One for each dimension of the origin.
    Window(Vec<WindowAxis>),
}

/// A window's index `i` is the origin's `start + i * stride`. It has no index for a dropped axis.
#[derive(Clone, Copy, Debug)]
pub(super) struct WindowAxis {
    pub start: Index,
    pub stride: Option<i64>,
}

/// Memory that an op touches.
#[derive(Clone, Debug)]
pub struct MemoryLocation(pub(super) Extent);

#[derive(Clone, Debug)]
pub(super) enum Extent {
    /// All memory.
    Everything,
    /// All memory but the allocations that do not escape.
    Escaped,
    /// Some part of a buffer.
    Within(Buffer),
    /// One run for each dimension.
    Exactly(Origin, Measure, SmallVec<[Run; 1]>),
}

/// What a [`Run`] counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Measure {
    Elements,
    Bytes,
    /// One value of a type whose size is not known, at an offset in bytes.
    Typed([u32; 3]),
}

/// A key for tables: two locations with equal spots overlap exactly on the [same](Trip::Same) trip.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Spot {
    buffer: Buffer,
    pointer: Option<Value>,
    measure: Measure,
    runs: SmallVec<[(Sum, u32); 1]>,
}

impl MemoryLocation {
    /// The buffer that it lies in, unless it may be anywhere.
    pub fn buffer(&self) -> Option<Buffer> {
        match self.0 {
            Extent::Within(buffer) | Extent::Exactly(Origin { buffer, .. }, ..) => Some(buffer),
            Extent::Everything | Extent::Escaped => None,
        }
    }

    /// The same memory, without what is proved of it only where its op runs.
    pub(crate) fn unguarded(&self) -> Self {
        let mut copy = self.clone();
        if let Extent::Exactly(origin, ..) = &mut copy.0 {
            origin.user = None;
        }
        copy
    }

    /// Whether it may be any memory, even an allocation that does not escape.
    pub(crate) fn is_everything(&self) -> bool {
        matches!(self.0, Extent::Everything)
    }

    /// If it is a run of bytes within the run `whole`: its length, and how many bytes of `whole` lie
    /// before it and after it.
    pub(crate) fn part_of(&self, whole: &Self) -> Option<[u32; 3]> {
        let (
            Extent::Exactly(own, Measure::Bytes, part),
            Extent::Exactly(other, Measure::Bytes, whole),
        ) = (&self.0, &whole.0)
        else {
            return None;
        };
        let (part, whole) = (part.first()?, whole.first()?);
        let [start, whole_start] = [part.start.sum, whole.start.sum];
        ((own.buffer, own.pointer, start.terms)
            == (other.buffer, other.pointer, whole_start.terms))
            .then_some(())?;
        let before = u32::try_from(start.constant.checked_sub(whole_start.constant)?).ok()?;
        Some([part.length, before, whole.length.checked_sub(before.checked_add(part.length)?)?])
    }

    /// Whether it lies at a constant place in its buffer.
    pub(crate) fn is_fixed(&self) -> bool {
        matches!(&self.0, Extent::Exactly(Origin { pointer: None, .. }, _, runs)
            if runs.iter().all(|run| run.start.sum.terms.is_none()))
    }

    /// Its key, if it is one known element or run of bytes.
    pub fn spot(&self) -> Option<Spot> {
        let Extent::Exactly(Origin { buffer, pointer, .. }, measure, ref runs) = self.0 else {
            return None;
        };
        let runs = runs.iter().map(|run| (run.start.sum, run.length)).collect();
        Some(Spot { buffer, pointer, measure, runs })
    }
}

impl Aliases {
    /// Whether `location` may have memory in common with `buffer`.
    pub fn may_touch(&self, location: &MemoryLocation, buffer: Buffer) -> bool {
        match (location.buffer(), &location.0) {
            (Some(own), _) => self.may_share(own, buffer),
            (None, Extent::Escaped) => self.escapes(buffer),
            (None, _) => true,
        }
    }

    /// Whether two locations of one function have memory in common.
    pub fn overlap(&self, left: &MemoryLocation, right: &MemoryLocation, trip: Trip) -> Overlap {
        let may_share = match (left.buffer(), right.buffer()) {
            (_, Some(buffer)) => self.may_touch(left, buffer),
            (Some(buffer), None) => self.may_touch(right, buffer),
            (None, None) => true,
        };
        match may_share && !self.are_distinct([left, right], trip) {
            true => self.overlap_in_buffer(&left.0, &right.0, trip),
            false => Overlap::No,
        }
    }

    /// Whether they are reached through different results of one run of an op that keeps those apart.
    fn are_distinct(&self, locations: [&MemoryLocation; 2], trip: Trip) -> bool {
        let [Some(Buffer::Unknown(left)), Some(Buffer::Unknown(right))] =
            locations.map(MemoryLocation::buffer)
        else {
            return false;
        };
        let promise = |value| self.values[value].distinct_by.zip(self.values[value].home);
        promise(left)
            .is_some_and(|own| left != right && promise(right) == Some(own) && trip.keeps(own.1))
    }

    /// The last segment that defines a value in the address of `location`, if that is exact.
    pub(crate) fn home(&self, location: &MemoryLocation) -> Option<SegmentId> {
        let Extent::Exactly(origin, _, runs) = &location.0 else { return None };
        Some(runs.iter().map(|run| self.sums.home(run.start.sum)).fold(origin.home, Ord::max))
    }

    /// Whether `location` is one whole element of its buffer, if that holds only values of its type.
    pub(crate) fn is_aligned(&self, location: &MemoryLocation) -> bool {
        match &location.0 {
            Extent::Exactly(_, Measure::Elements, _) => true,
            Extent::Exactly(Origin { pointer: None, .. }, Measure::Bytes, runs) => {
                runs.iter().all(|&Run { start, length }| {
                    let zeros =
                        self.sums.fixed_bits(start.sum).min(start.sum.constant.trailing_zeros());
                    length.is_power_of_two() && length.trailing_zeros() <= zeros
                })
            }
            _ => false,
        }
    }

    fn overlap_in_buffer(&self, left: &Extent, right: &Extent, trip: Trip) -> Overlap {
        let (Extent::Exactly(origin, measure, left), Extent::Exactly(other, other_measure, right)) =
            (left, right)
        else {
            return Overlap::Maybe;
        };
        if (origin.buffer, origin.pointer, measure, left.len())
            != (other.buffer, other.pointer, other_measure, right.len())
        {
            return Overlap::Maybe;
        }
        let same_origin = trip.keeps(origin.home.max(other.home));
        let mut pairs = left.iter().zip(right);
        if same_origin && pairs.clone().all(|(left, &right)| left.equals(right, trip, &self.sums)) {
            return Overlap::Exact;
        }
        // An allocation of another trip is another buffer, so it cannot be this one shifted.
        let comparable = (same_origin || origin.pointer.is_none())
            && match measure {
                Measure::Bytes => true,
                Measure::Elements => origin.distinct,
                Measure::Typed(_) => false,
            };
        if comparable && pairs.any(|(left, &right)| left.misses(right, trip, &self.sums))
            || self.are_apart([origin.user, other.user], trip)
        {
            Overlap::No
        } else {
            Overlap::Maybe
        }
    }
}
