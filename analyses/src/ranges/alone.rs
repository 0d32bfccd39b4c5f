//! Each of the four domains as an analysis of its own.
//!
//! It runs the transfer functions of the product, and then forgets what the other domains know.

use std::fmt;
use std::ops::Deref;

use regionflow_framework::{
    Bounds, Constraint, Contexts, Int, Invocation, Lattice, Program, Refiners, Site, SparseForward,
    Value, ValueType,
};
use smallvec::SmallVec;

use super::{IntRange, Ranges};

/// One of the four things that an [`IntRange`] knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Domain {
    /// The least and the greatest value, read as signed.
    SignedBounds,
    /// The least and the greatest value, read as unsigned.
    UnsignedBounds,
    /// The bits that are always clear or always set.
    KnownBits,
    /// A stride and a residue.
    Congruence,
}

impl Domain {
    /// All four.
    pub const ALL: [Self; 4] =
        [Self::SignedBounds, Self::UnsignedBounds, Self::KnownBits, Self::Congruence];

    /// What this domain alone knows of `fact`.
    pub fn project(self, fact: &IntRange) -> Projection {
        let range = match self {
            Self::SignedBounds => fact
                .bounds()
                .and_then(|bounds| IntRange::within(&Bounds::signed(bounds.smin, bounds.smax))),
            Self::UnsignedBounds => fact.bounds().and_then(|Bounds { umin, umax, .. }| {
                let full = Bounds::full(umin.width());
                IntRange::within(&Bounds { umin, umax, ..full })
            }),
            Self::KnownBits => fact.known_bits().as_ref().and_then(IntRange::with_known_bits),
            Self::Congruence => fact.congruence().as_ref().and_then(IntRange::with_congruence),
        };
        Projection { domain: self, range: range.unwrap_or_else(|| fact.clone()) }
    }
}

/// The fact of one [`Domain`]. It reads as the [`IntRange`] that allows the same values.
#[derive(Clone, PartialEq, Eq)]
pub struct Projection {
    domain: Domain,
    range: IntRange,
}

impl Projection {
    fn forget_the_rest(&mut self, changed: bool) -> bool {
        if changed {
            *self = self.domain.project(&self.range);
        }
        changed
    }
}

impl Deref for Projection {
    type Target = IntRange;

    fn deref(&self) -> &IntRange {
        &self.range
    }
}

impl fmt::Debug for Projection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.range.fmt(f)
    }
}

fn ranges<'a>(facts: &[&'a Projection]) -> SmallVec<[&'a IntRange; 4]> {
    facts.iter().map(|fact| &fact.range).collect()
}

impl Lattice for Projection {
    fn join(&mut self, other: &Self) -> bool {
        let changed = self.range.join(&other.range);
        self.forget_the_rest(changed)
    }

    fn widen(&mut self, other: &Self, thresholds: &[&Self]) -> bool {
        let changed = self.range.widen(&other.range, &ranges(thresholds));
        self.forget_the_rest(changed)
    }
}

/// The analysis that keeps only one domain, such as `Alone(Domain::KnownBits)`.
#[derive(Clone, Copy, Debug)]
pub struct Alone(pub Domain);

impl SparseForward for Alone {
    type Fact = Projection;

    fn unknown(&self, ty: ValueType) -> Projection {
        Projection { domain: self.0, range: IntRange::unknown(ty) }
    }

    fn transfer(&self, site: &Site<'_>, operands: &[&Projection]) -> Projection {
        self.0.project(&Ranges.transfer(site, &ranges(operands)))
    }

    fn refine(
        &self,
        fact: &Projection,
        constraint: Constraint<'_, Projection>,
    ) -> Option<Projection> {
        Some(self.0.project(&fact.range.refine(constraint.map(|fact| &fact.range))?))
    }

    fn constant(&self, fact: &Projection) -> Option<Int> {
        fact.range.constant()
    }

    fn initial(&self, program: &dyn Program, value: Value) -> Projection {
        self.0.project(&Ranges.initial(program, value))
    }

    fn resume(
        &self,
        call: &Invocation<'_>,
        result: usize,
        arguments: &[&Projection],
        returned: &Projection,
    ) -> Projection {
        self.0.project(&Ranges.resume(call, result, &ranges(arguments), &returned.range))
    }

    fn contexts(&self) -> Contexts {
        Ranges.contexts()
    }

    fn refiners(&self) -> Refiners {
        Ranges.refiners()
    }

    fn in_global(&self, _ty: ValueType, fact: &Projection) -> Projection {
        fact.clone()
    }

    fn describe(&self, fact: &Projection, _program: &dyn Program) -> String {
        fact.range.to_string()
    }

    fn name(&self) -> &str {
        match self.0 {
            Domain::SignedBounds => "SignedBounds",
            Domain::UnsignedBounds => "UnsignedBounds",
            Domain::KnownBits => "KnownBits",
            Domain::Congruence => "Congruence",
        }
    }
}
