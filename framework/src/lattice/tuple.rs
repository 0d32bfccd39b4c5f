//! Tuples of facts, which merge member by member.

use smallvec::SmallVec;

use super::{Lattice, Meet};

macro_rules! tuple_lattice {
    ($($member:ident $index:tt),+) => {
        impl<$($member: Lattice),+> Lattice for ($($member,)+) {
            fn join(&mut self, other: &Self) -> bool {
                $(self.$index.join(&other.$index))|+
            }

            fn widen(&mut self, other: &Self, thresholds: &[&Self]) -> bool {
                $(self.$index.widen(
                    &other.$index,
                    &thresholds.iter().map(|each| &each.$index).collect::<SmallVec<[_; 8]>>(),
                ))|+
            }

            fn narrow(&mut self, recomputed: &Self) {
                $(self.$index.narrow(&recomputed.$index);)+
            }

            fn covers(&self, other: &Self) -> bool {
                $(self.$index.covers(&other.$index))&&+
            }

            fn is_least(&self) -> bool {
                $(self.$index.is_least())&&+
            }
        }

        impl<$($member: Meet),+> Meet for ($($member,)+) {
            fn meet(&mut self, other: &Self) -> bool {
                $(self.$index.meet(&other.$index))|+
            }
        }
    };
}

tuple_lattice!(A 0, B 1);
tuple_lattice!(A 0, B 1, C 2);
tuple_lattice!(A 0, B 1, C 2, D 3);
