//! The ops with which MLIR's tests feed and read a range analysis.

use regionflow_framework::{Bounds, Formula, Int, IntOp, Meaning};

use super::shared::observable;
use crate::define::{AttrRule, Dialect, OpDef, RegionRule, Traits, TypeRule};
use crate::{Module, Op};

const INTEGERS: TypeRule =
    TypeRule::Matches("an integer or index, or a vector or tensor of them", |m, ty| {
        m.int_width(m.scalar_type(ty)).is_some()
    });

pub(super) fn dialect() -> Dialect {
    let bounded = |name, rule| {
        let def = OpDef::new(name).result("result", INTEGERS);
        ["smax", "smin", "umax", "umin"].into_iter().fold(def, |def, bound| def.attr(bound, rule))
    };
    let unary = |def: OpDef| {
        def.operand("value", TypeRule::SameAs("result"))
            .format("attr-dict $value `:` type($result)")
    };
    Dialect::new("test").ops([
        bounded("test.with_bounds", AttrRule::INTEGER)
            .format("attr-dict `:` type($result)")
            .pure()
            .meaning(|m, op, _| bounds(m, op).map_or(Meaning::Unknown, Meaning::from)),
        unary(bounded("test.reflect_bounds", AttrRule::INTEGER.optional()))
            .effects(observable)
            .meaning(|_, _, _| Meaning::Copy(0)),
        unary(OpDef::new("test.increment").result("result", INTEGERS)).pure().meaning(
            |m, op, _| {
                m.analysed_width(m.results(op)[0]).map_or(Meaning::Unknown, |width| {
                    Formula::apply(
                        IntOp::Add,
                        width,
                        [Formula::Operand(0), Formula::Constant(Int::one(width))],
                    )
                    .into()
                })
            },
        ),
        OpDef::new("test.graph_region")
            .region("body", RegionRule::AT_MOST_ONE_BLOCK)
            .traits(Traits::GRAPH_REGIONS | Traits::NO_TERMINATOR)
            .format("attr-dict-with-keyword $body"),
    ])
}

/// The bounds in the attributes. A pair in the wrong order says nothing.
fn bounds(module: &Module, op: Op) -> Option<Bounds> {
    let width = module.analysed_width(module.results(op)[0])?;
    let number = |name| module.as_int(module.attr(op, name)?);
    let mut bounds = Bounds::full(width);
    let signed = (number("smin")?.resize_signed(width), number("smax")?.resize_signed(width));
    if signed.0.cmp_signed(&signed.1).is_le() {
        (bounds.smin, bounds.smax) = signed;
    }
    let unsigned = (number("umin")?.resize_unsigned(width), number("umax")?.resize_unsigned(width));
    if unsigned.0.cmp_unsigned(&unsigned.1).is_le() {
        (bounds.umin, bounds.umax) = unsigned;
    }
    Some(bounds)
}
