use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use super::laws::{check_lattice, check_monotone, check_settles, check_widening};
use super::*;

fn check<L: Lattice>(make: impl Fn(&mut Rng) -> L) -> Vec<L> {
    let mut rng = Rng::with_seed(1);
    let samples: Vec<L> = (0..24).map(|_| make(&mut rng)).collect();
    check_lattice(&samples).unwrap();
    check_widening(&samples).unwrap();
    samples
}

/// Checks the lattice and its dual, and that the two orders are each other's reverse.
fn check_both<L: Meet>(make: impl Fn(&mut Rng) -> L) {
    let samples = check(&make);
    check(|rng| Dual(make(rng)));
    for a in &samples {
        for b in &samples {
            assert_eq!(a.covers(b), Dual(b.clone()).covers(&Dual(a.clone())), "{a:?} and {b:?}");
        }
    }
}

fn flat(rng: &mut Rng) -> Flat<u8> {
    Flat::from(Some(rng.u8(..4)).filter(|&n| n < 3))
}

fn set(rng: &mut Rng) -> Set<u8, 3> {
    (0..rng.u8(..6)).map(|_| rng.u8(..6)).collect()
}

fn lifted<L>(rng: &mut Rng, make: impl Fn(&mut Rng) -> L) -> Lifted<L> {
    if rng.u8(..4) == 0 { Lifted::Bottom } else { Lifted::Fact(make(rng)) }
}

const KEYS: [u32; 9] = [0, 1, 2, 7, 63, 64, 65, 200, 1023];

fn key(rng: &mut Rng) -> u32 {
    KEYS[rng.usize(..KEYS.len())]
}

fn bit_set(rng: &mut Rng) -> BitSet {
    let mut set = if rng.bool() { BitSet::all() } else { BitSet::empty() };
    for _ in 0..rng.u8(..6) {
        let (key, was) = (key(rng), set.clone());
        let wanted = rng.bool();
        let changed = if wanted { set.insert(key) } else { set.remove(key) };
        assert_eq!((set.contains(key), changed), (wanted, set != was));
    }
    if let Some(members) = set.members().map(Vec::from_iter) {
        assert!(members.is_sorted() && BitSet::from_iter(members) == set);
    }
    set
}

fn map<V: Lattice>(rng: &mut Rng, make: impl Fn(&mut Rng) -> V) -> Map<u32, V> {
    let mut map = Map::new(make(rng));
    for _ in 0..rng.u8(..6) {
        map.set(key(rng), make(rng));
    }
    map
}

/// An upper bound, which needs its widening.
#[derive(Clone, Debug, PartialEq)]
struct AtMost(u32);

impl Lattice for AtMost {
    fn join(&mut self, other: &Self) -> bool {
        other.0 > self.0 && assign(&mut self.0, other.0)
    }

    fn widen(&mut self, other: &Self, thresholds: &[&Self]) -> bool {
        let stop = thresholds.iter().map(|t| t.0).filter(|&t| t >= other.0).min();
        other.0 > self.0 && assign(&mut self.0, stop.unwrap_or(u32::MAX))
    }
}

#[test]
fn the_lattices_keep_the_laws() {
    let at_most = |rng: &mut Rng| AtMost(rng.u32(..5));
    check(flat);
    check_both(Rng::bool);
    check_both(|rng| lifted(rng, flat));
    check_both(set);
    check_both(|rng| (0..3).map(|_| rng.u8(..5)).collect::<BTreeSet<_>>());
    check_both(bit_set);
    check_both(|rng| map(rng, set));
    check_both(|rng| map(rng, Rng::bool));
    check_both(|rng| (rng.bool(), set(rng), Dual(bit_set(rng))));
    check(|rng| map(rng, |rng| lifted(rng, at_most)));
    check(|rng| (0..2).map(|_| (rng.u8(..3), at_most(rng))).collect::<BTreeMap<_, _>>());
    check(|rng| (flat(rng), at_most(rng)));
}

#[test]
fn a_map_behaves_like_a_table_of_facts() {
    let mut rng = Rng::with_seed(2);
    let keys = [&KEYS[..], &[u32::MAX - 1, 1 << 31]].concat();
    // The last fact of a table is the rest's.
    let mut maps = vec![(Map::<u32, Set<u8, 3>>::default(), vec![Set::empty(); keys.len() + 1]); 4];
    for _ in 0..5000 {
        let (other, other_table) = maps[rng.usize(..4)].clone();
        let (map, table) = &mut maps[rng.usize(..4)];
        let (at, fact, before) = (rng.usize(..keys.len()), set(&mut rng), table.clone());
        match rng.u8(..10) {
            0 => (*map, *table) = (other.clone(), other_table.clone()),
            1 => {
                table.iter_mut().zip(&other_table).for_each(|(own, other)| _ = own.join(other));
                assert_eq!(map.join(&other), *table != before);
            }
            2 => {
                table.iter_mut().for_each(|own| _ = own.meet(&fact));
                map.update_all(|own| _ = own.meet(&fact));
            }
            3 => {
                table.iter_mut().for_each(|own| _ = own.insert(at as u8));
                map.update_all(|own| _ = own.insert(at as u8));
            }
            4 => {
                table[at] = table[keys.len()].clone();
                map.reset(keys[at]);
            }
            _ => {
                table[at] = fact.clone();
                map.set(keys[at], fact);
            }
        }
        assert!(keys.iter().map(|&key| map.get(key)).chain([map.rest()]).eq(table.iter()));
        assert!(map.entries().is_sorted_by_key(|(key, _)| key));
        assert_eq!(*map == other, *table == other_table);
        let [own, others] = [&*map, &other].map(|it| BTreeMap::from_iter(it.entries()));
        let mut differing = BTreeSet::from_iter(own.keys().chain(others.keys()).copied());
        differing.retain(|key| own.get(key) != others.get(key));
        assert!(map.differences(&other).map(|(key, _)| key).eq(differing));
    }
}

#[test]
fn wrappers_widen_through_to_their_members() {
    let next = |fact: &AtMost| AtMost(fact.0.saturating_add(1));
    check_settles(&(false, AtMost(0)), |fact| (true, next(&fact.1))).unwrap();
    check_settles(&Map::<u32, _>::new(AtMost(0)), |map| {
        let mut map = map.clone();
        map.set(3, next(map.get(3)));
        map
    })
    .unwrap();
    let fact = |bound| (false, Lifted::Fact(AtMost(bound)));
    let mut head = fact(0);
    head.widen(&fact(1), &[&(false, Lifted::Bottom), &fact(10)]);
    assert_eq!(head, fact(10));
}

#[test]
fn the_checks_name_the_broken_law() {
    #[derive(Clone, Debug, PartialEq)]
    struct Broken<const FAULT: u8>(u8);

    impl<const FAULT: u8> Lattice for Broken<FAULT> {
        fn join(&mut self, other: &Self) -> bool {
            let (a, b) = (self.0, other.0);
            let joined = [a.max(b), b, a + b, a.midpoint(b), a.max(b)][usize::from(FAULT)];
            assign(&mut self.0, joined) || FAULT == 0
        }

        fn widen(&mut self, _: &Self, _: &[&Self]) -> bool {
            false
        }
    }

    fn law<const FAULT: u8>(samples: &[u8]) -> &'static str {
        let samples: Vec<_> = samples.iter().copied().map(Broken::<FAULT>).collect();
        check_lattice(&samples).and_then(|()| check_widening(&samples)).unwrap_err().law
    }

    assert_eq!(law::<0>(&[1]), "join must report whether it changed the fact");
    assert_eq!(law::<1>(&[1, 2]), "join must be commutative");
    assert_eq!(law::<2>(&[1]), "a fact joined with itself must stay as it is");
    assert_eq!(law::<3>(&[0, 8]), "join must be associative");
    assert_eq!(law::<4>(&[1, 2]), "widen must cover both facts");
    assert_eq!(
        check_monotone(&[false, true], |fact| !fact).unwrap_err().to_string(),
        "a transfer function must be monotone, but false gives true, and the larger true gives false"
    );
    let endless = check_settles(&BTreeSet::new(), |set| BTreeSet::from([set.len()]));
    assert_eq!(endless.unwrap_err().law, "widening must settle");
}
