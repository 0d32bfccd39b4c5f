//! Integers as sums of scaled unknowns, so that `i + 1` and `i + 2` are seen to differ by one.
//!
//! A sum stands for its integer sign-extended to 64 bits, and wraps there. Narrower arithmetic is
//! taken apart only where it promises not to wrap. What is not linear becomes an unknown of its
//! own, the same one each time that it is computed.

use regionflow_framework::control::{SegmentId, Unit};
use regionflow_framework::handle::Table;
use regionflow_framework::{Flags, Int, IntOp, Value};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use crate::paged::Paged;

/// A longer sum is an unknown of its own, which bounds the cost of an addition.
const MAX_TERMS: usize = 6;

regionflow_framework::handle! {
    /// The part of a [`Sum`] that is not constant.
    pub(super) struct TermsId = "terms";
}
regionflow_framework::handle! {
    struct AtomId = "atom";
}

/// `constant + terms`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Sum {
    pub constant: i64,
    pub terms: Option<TermsId>,
}

impl Sum {
    pub const fn constant(constant: i64) -> Self {
        Self { constant, terms: None }
    }

    pub fn as_constant(self) -> Option<i64> {
        self.terms.is_none().then_some(self.constant)
    }
}

/// An integer of at most 64 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Number {
    pub sum: Sum,
    pub width: u32,
}

#[derive(Debug, PartialEq, Eq, Hash)]
enum Atom {
    /// A value, and the segment that defines it, which changes if its op moves.
    Value(Value, SegmentId),
    Apply(IntOp, u32, SmallVec<[Number; 2]>),
}

/// Unknowns with their factors, sorted by unknown.
type TermList = SmallVec<[(AtomId, i64); 2]>;

#[derive(Debug)]
struct Terms {
    list: TermList,
    /// The last segment that defines a value in it.
    home: SegmentId,
    /// How many of its low bits are always zero.
    zeros: u32,
}

/// The sums of a program's values.
#[derive(Debug, Default)]
pub(super) struct Sums {
    of_value: Paged<Value, Option<Sum>>,
    atoms: FxHashMap<Atom, AtomId>,
    atom_homes: Table<AtomId, SegmentId>,
    term_ids: FxHashMap<TermList, TermsId>,
    terms: Table<TermsId, Terms>,
}

impl Sums {
    /// Records what `value` equals, or that this is not known.
    pub fn define(&mut self, value: Value, sum: Option<Sum>) {
        self.of_value[value] = sum;
    }

    /// The sum of `value`, which the segment `home` defines.
    pub fn of(&mut self, value: Value, home: SegmentId) -> Sum {
        self.of_value[value].unwrap_or_else(|| {
            let sum = self.unknown(Atom::Value(value, home), home);
            self.of_value[value] = Some(sum);
            sum
        })
    }

    /// The last segment that defines a value in `sum`.
    pub fn home(&self, sum: Sum) -> SegmentId {
        sum.terms.map_or(Unit::ENTRY, |terms| self.terms[terms].home)
    }

    /// How many low bits of `sum` are those of its constant.
    pub fn fixed_bits(&self, sum: Sum) -> u32 {
        sum.terms.map_or(u64::BITS, |terms| self.terms[terms].zeros)
    }

    /// The result of `op`, which is `width` bits wide, where it is not poison.
    pub fn apply(&mut self, op: IntOp, flags: Flags, width: u32, operands: &[Number]) -> Sum {
        let known = fold(op, flags, width, operands).map(Sum::constant);
        known.or_else(|| self.linear(op, flags, width, operands)).unwrap_or_else(|| {
            let home = operands.iter().map(|operand| self.home(operand.sum)).max();
            self.unknown(
                Atom::Apply(op, width, SmallVec::from_slice(operands)),
                home.unwrap_or(Unit::ENTRY),
            )
        })
    }

    fn linear(&mut self, op: IntOp, flags: Flags, width: u32, operands: &[Number]) -> Option<Sum> {
        let exact = width == u64::BITS || flags.contains(Flags::NSW);
        let zero = Sum::constant(0);
        match (op, operands) {
            (IntOp::ResizeS, [from]) if from.width <= width => Some(from.sum),
            (IntOp::ResizeU, [from]) if from.width <= width => {
                (from.width == width || flags.contains(Flags::NON_NEGATIVE)).then_some(from.sum)
            }
            (IntOp::Or, [left, right]) if flags.contains(Flags::DISJOINT) => {
                self.add_scaled(left.sum, right.sum, 1)
            }
            _ if !exact => None,
            (IntOp::Add, [left, right]) => self.add_scaled(left.sum, right.sum, 1),
            (IntOp::Sub, [left, right]) => self.add_scaled(left.sum, right.sum, -1),
            (IntOp::Mul, [left, right]) => match left.sum.as_constant() {
                Some(factor) => self.add_scaled(zero, right.sum, factor),
                None => self.add_scaled(zero, left.sum, right.sum.as_constant()?),
            },
            (IntOp::Shl, [left, right]) => {
                let amount = u32::try_from(right.sum.as_constant()?).ok()?;
                self.add_scaled(zero, left.sum, 1i64.checked_shl(amount)?)
            }
            _ => None,
        }
    }

    /// `left + right * factor`, unless that has too many terms.
    pub fn add_scaled(&mut self, left: Sum, right: Sum, factor: i64) -> Option<Sum> {
        let constant = left.constant.wrapping_add(right.constant.wrapping_mul(factor));
        let Some(added) = right.terms else { return Some(Sum { constant, ..left }) };
        let mut list = match left.terms {
            None if factor == 1 => return Some(Sum { constant, ..right }),
            None => TermList::new(),
            Some(terms) => self.terms[terms].list.clone(),
        };
        for &(atom, scale) in &self.terms[added].list {
            let scale = scale.wrapping_mul(factor);
            match list.binary_search_by_key(&atom, |&(each, _)| each) {
                Ok(found) => list[found].1 = list[found].1.wrapping_add(scale),
                Err(gap) => list.insert(gap, (atom, scale)),
            }
        }
        list.retain(|&mut (_, scale)| scale != 0);
        (list.len() <= MAX_TERMS).then(|| Sum { constant, terms: self.intern(list) })
    }

    fn unknown(&mut self, atom: Atom, home: SegmentId) -> Sum {
        let atom = *self.atoms.entry(atom).or_insert_with(|| self.atom_homes.push(home));
        Sum { constant: 0, terms: self.intern(smallvec![(atom, 1)]) }
    }

    fn intern(&mut self, list: TermList) -> Option<TermsId> {
        let home = list.iter().map(|&(atom, _)| self.atom_homes[atom]).max()?;
        let zeros = list.iter().map(|(_, scale)| scale.trailing_zeros()).min()?;
        let add = |list: &TermList| self.terms.push(Terms { list: list.clone(), home, zeros });
        Some(*self.term_ids.entry(list).or_insert_with_key(add))
    }
}

fn fold(op: IntOp, flags: Flags, width: u32, operands: &[Number]) -> Option<i64> {
    operands.iter().all(|each| each.sum.terms.is_none()).then_some(())?;
    let constant = |each: &Number| Int::from_i64(each.width, each.sum.constant);
    let constants: SmallVec<[Int; 3]> = operands.iter().map(constant).collect();
    op.evaluate(flags, &constants.iter().collect::<SmallVec<[_; 3]>>(), width)?.to_i64()
}
