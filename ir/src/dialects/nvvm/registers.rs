//! The bounds of the special registers: those that an op states, within those that LLVM gives the
//! intrinsic.

use std::ops::RangeInclusive;

use regionflow_framework::{Bounds, Int, Meaning};

use crate::define::OpDef;
use crate::dialects::llvm::constant_range;
use crate::{Module, Op, Type};

const GRID: [i64; 3] = [i32::MAX as i64, 65535, 65535];
const BLOCK: [i64; 3] = [1024, 1024, 64];

/// An id, the register that counts such ids, and the greatest count along each axis.
const AXES: [(&str, &str, [i64; 3]); 4] = [
    ("tid", "ntid", BLOCK),
    ("ctaid", "nctaid", GRID),
    ("clusterid", "nclusterid", GRID),
    ("cluster.ctaid", "cluster.nctaid", GRID),
];

const UNLIMITED: [&str; 7] =
    ["cluster.ctarank", "cluster.nctarank", "gridid", "warpid", "nwarpid", "smid", "nsmid"];

pub(super) fn ops() -> Vec<OpDef> {
    let mut ops = vec![register("laneid", Some(0..=31)), register("warpsize", Some(32..=32))];
    ops.extend(UNLIMITED.map(|name| register(name, None)));
    for (id, count, limits) in AXES {
        for (axis, limit) in ["x", "y", "z"].into_iter().zip(limits) {
            ops.push(register(&format!("{id}.{axis}"), Some(0..=limit - 1)));
            ops.push(register(&format!("{count}.{axis}"), Some(1..=limit)));
        }
    }
    ops
}

fn register(name: &str, limits: Option<RangeInclusive<i64>>) -> OpDef {
    OpDef::loose(format!("nvvm.read.ptx.sreg.{name}")).meaning(move |module, op, result| {
        if module.value_type(module.results(op)[result]) != Type::I32 {
            return Meaning::Unknown;
        }
        let within = |(least, greatest)| {
            Bounds::signed(Int::from_i64(32, least), Int::from_i64(32, greatest)).into()
        };
        let stated = stated_range(module, op);
        let (least, greatest) =
            limits.clone().unwrap_or(i32::MIN.into()..=i32::MAX.into()).into_inner();
        let both = stated.map(|(low, high)| (low.max(least), high.min(greatest)));
        within(both.filter(|(low, high)| low <= high).unwrap_or((least, greatest)))
    })
}

/// The least and greatest signed value in the op's `range`.
fn stated_range(module: &Module, op: Op) -> Option<(i64, i64)> {
    let bounds = constant_range(module, module.attr(op, "range")?, 32)?;
    bounds.smin.to_i64().zip(bounds.smax.to_i64())
}
