//! The facts of a few bits, each beside the set of values that it stands for.

use std::collections::BTreeMap;

use regionflow_analyses::{Domain, IntRange};
use regionflow_framework::Int;

use super::hull;

/// A set of integers of at most four bits: bit `n` stands for the unsigned value `n`.
pub type Set = u16;

pub fn members(set: Set) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

pub fn singleton(value: &Int) -> Set {
    1 << value.to_u64().unwrap()
}

pub struct Sample {
    pub fact: IntRange,
    pub set: Set,
}

/// One domain, or the product of all four, at one width.
pub struct Universe {
    domain: Option<Domain>,
    pub width: u32,
    pub values: Vec<Int>,
    /// Every fact of a domain, or a seeded sample of the product's.
    pub samples: Vec<Sample>,
    /// For each set, the least superset that a fact can stand for.
    best: Vec<Set>,
}

impl Universe {
    pub fn new(domain: Option<Domain>, width: u32) -> Self {
        let values: Vec<_> = (0..1 << width).map(|value| Int::from_u64(width, value)).collect();
        let domains = domain.map_or(Domain::ALL.to_vec(), |domain| vec![domain]);
        let mut sets: Vec<_> =
            domains.iter().flat_map(|&each| expressible(each, &values)).collect();
        if domain.is_none() {
            sets.extend(strided_halves(values.len()));
        }
        sets.sort_unstable();
        sets.dedup();
        let least_superset = |set: Set| {
            sets.iter().filter(|&&other| set & !other == 0).fold(Set::MAX, |all, other| all & other)
        };
        let best: Vec<_> =
            (0..1u32 << values.len()).map(|set| least_superset(set as Set)).collect();
        if domain.is_none() {
            sets = sample_of_product(&best, 12 << width);
        }
        let mut universe = Self { domain, width, values, samples: Vec::new(), best };
        for set in sets {
            let values: Vec<_> = members(set).map(|value| universe.values[value].clone()).collect();
            let fact = hull(&values);
            assert_eq!(universe.set_of(&fact), set, "the join of {values:?} is {fact:?}");
            universe.samples.push(Sample { fact: universe.project(fact), set });
        }
        universe
    }

    fn project(&self, fact: IntRange) -> IntRange {
        self.domain.map_or(fact.clone(), |domain| IntRange::clone(&domain.project(&fact)))
    }

    /// The values that this universe's domain allows of `fact`.
    pub fn set_of(&self, fact: &IntRange) -> Set {
        let fact = self.project(fact.clone());
        self.values.iter().filter(|value| fact.contains(value)).map(singleton).sum()
    }

    pub fn best(&self, set: Set) -> Set {
        self.best[usize::from(set)]
    }
}

/// The sets that `domain` can stand for, straight from its definition.
fn expressible(domain: Domain, values: &[Int]) -> Vec<Set> {
    let count = values.len() as i64;
    let allows = |p: i64, q: i64, value: &Int| {
        let (signed, unsigned) = (value.to_i64().unwrap(), value.to_u64().unwrap() as i64);
        match domain {
            Domain::SignedBounds => (p..=q).contains(&(signed + count / 2)),
            Domain::UnsignedBounds => (p..=q).contains(&unsigned),
            Domain::KnownBits => unsigned & p == q,
            Domain::Congruence => signed.rem_euclid(p + 1) == q,
        }
    };
    let parameters = (0..count).flat_map(|p| (0..count).map(move |q| (p, q)));
    let set = |(p, q)| values.iter().filter(|value| allows(p, q, value)).map(singleton).sum();
    parameters.map(set).filter(|&set| set != 0).collect()
}

/// The product also lets the residue differ between the two signs.
fn strided_halves(count: usize) -> impl Iterator<Item = Set> {
    (1..=count / 2).flat_map(move |stride| {
        (0..stride * stride).map(move |pair| {
            let residue = |value| if value < count / 2 { pair % stride } else { pair / stride };
            (0..count)
                .filter(|&value| value % stride == residue(value))
                .map(|value| 1 << value)
                .sum()
        })
    })
}

/// Draws sets of every size equally often.
fn sample_of_product(best: &[Set], count: usize) -> Vec<Set> {
    let mut by_size = BTreeMap::<u32, Vec<Set>>::new();
    for (set, &least) in best.iter().enumerate().skip(1) {
        if usize::from(least) == set {
            by_size.entry(least.count_ones()).or_default().push(least);
        }
    }
    let mut random = fastrand::Rng::with_seed(4);
    let groups = by_size.values().cycle().take(count);
    let mut sets: Vec<_> = groups.map(|group| group[random.usize(..group.len())]).collect();
    sets.sort_unstable();
    sets.dedup();
    sets
}
