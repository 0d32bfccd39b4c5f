//! The range domains against concrete execution.

mod exhaustive;
mod facts;
mod small;
mod wide;
mod widening;

use regionflow_analyses::IntRange;
use regionflow_framework::{Int, Lattice};

/// The least fact that allows all of `values`.
fn hull(values: &[Int]) -> IntRange {
    let mut fact = IntRange::from(&values[0]);
    for value in values {
        fact.join(&value.into());
    }
    fact
}

fn of(width: u32, values: &[i64]) -> IntRange {
    hull(&values.iter().map(|&value| Int::from_i64(width, value)).collect::<Vec<_>>())
}

/// Checks that every query of `fact` allows `value`.
#[track_caller]
fn assert_allows(fact: &IntRange, value: &Int, context: impl Fn() -> String) {
    let (bits, congruence) = (fact.known_bits().unwrap(), fact.congruence().unwrap());
    let on_stride = if congruence.stride.is_zero() {
        congruence.residue == *value
    } else {
        (value.to_signed() - congruence.residue.to_unsigned()) % congruence.stride.to_unsigned()
            == 0.into()
    };
    let allowed = fact.contains(value)
        && fact.bounds().unwrap().contains(value)
        && (value & &bits.zeros).is_zero()
        && (&!value & &bits.ones).is_zero()
        && on_stride;
    assert!(allowed, "{fact:?} leaves out {value}: {}", context());
}
