//! Every integer operation with every combination of the flags that it heeds.

use regionflow_framework::IntOp::*;
use regionflow_framework::{Flags, IntOp, Predicate};

/// An operation and its promises.
#[derive(Clone, Copy, Debug)]
pub struct Operation {
    pub op: IntOp,
    pub flags: Flags,
}

impl Operation {
    /// The width of the result, unless it resizes.
    pub fn result_width(self, width: u32) -> u32 {
        if matches!(self.op, Compare(_)) { 1 } else { width }
    }

    pub fn resizes(self) -> bool {
        matches!(self.op, ResizeS | ResizeU)
    }

    pub fn name(self) -> String {
        let flags: String = self.flags.iter_names().map(|(name, _)| format!(" {name}")).collect();
        format!("{:?}{}", self.op, flags.to_lowercase())
    }
}

fn with_flags(ops: &[IntOp], heeded: Flags) -> impl Iterator<Item = Operation> {
    ops.iter().flat_map(move |&op| {
        let subsets = (0..=heeded.bits()).filter_map(Flags::from_bits);
        subsets
            .filter(move |&flags| heeded.contains(flags))
            .map(move |flags| Operation { op, flags })
    })
}

pub fn binary() -> Vec<Operation> {
    let plain = [CeilDivS, CeilDivU, FloorDivS, RemS, RemU, Mod, And, Xor, MinS, MinU, MaxS, MaxU];
    with_flags(&[Add, Sub, Mul, Shl], Flags::NSW | Flags::NUW)
        .chain(with_flags(&[DivS, DivU, ShrS, ShrU], Flags::EXACT))
        .chain(with_flags(&[Or], Flags::DISJOINT))
        .chain(with_flags(&plain, Flags::empty()))
        .chain(with_flags(&Predicate::ALL.map(Compare), Flags::empty()))
        .collect()
}

pub fn unary() -> Vec<Operation> {
    with_flags(&[ResizeS, ResizeU], Flags::NSW | Flags::NUW | Flags::NON_NEGATIVE)
        .chain(with_flags(&[Abs], Flags::NSW))
        .chain(with_flags(&[LeadingZeros, TrailingZeros, CountOnes], Flags::empty()))
        .collect()
}
