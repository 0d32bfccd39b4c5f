//! The meanings that only pass operands on, which every forward analysis treats alike.

use regionflow_framework::{Lattice, Meaning};

/// The fact of a copy or a rearrangement, or `None` for any other meaning.
pub(crate) fn passed_on<F: Lattice>(meaning: &Meaning, operands: &[&F]) -> Option<F> {
    let (first, rest) = match meaning {
        Meaning::Copy(position) => (position, &[][..]),
        Meaning::Rearranged(positions) => positions.split_first()?,
        _ => return None,
    };
    let mut fact = F::clone(operands.get(*first)?);
    for position in rest {
        fact.join(operands.get(*position)?);
    }
    Some(fact)
}
