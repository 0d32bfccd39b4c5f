//! What the intrinsics on integers compute.

use regionflow_framework::{
    Constant, Control, Edge, Flags, Formula, Guard, Int, IntOp, Meaning, Predicate, Target,
    ValueType,
};

use super::integers::flag;
use super::{fixed, is_set, loose, uniform};
use crate::define::OpDef;
use crate::{Module, Op};

const FIRST: Formula = Formula::Operand(0);
const SECOND: Formula = Formula::Operand(1);

pub(super) fn ops() -> impl Iterator<Item = OpDef> {
    use IntOp::{Add, Sub};
    use Predicate::{Sgt, Slt, Ugt, Ult};
    let integer = |name, operands, meaning: fn(&Module, Op, u32) -> Meaning| {
        intrinsic(name, operands).meaning(move |module, op, _| {
            let width = module.solver_type(module.value_type(module.results(op)[0])).width();
            let width = width.filter(|width| (1..ValueType::MAX_WIDTH).contains(width));
            width.map_or(Meaning::Unknown, |width| meaning(module, op, width))
        })
    };
    let named = [
        integer("smin", 2, |_, _, _| IntOp::MinS.into()).unsigned("llvm.intr.umin"),
        integer("smax", 2, |_, _, _| IntOp::MaxS.into()).unsigned("llvm.intr.umax"),
        integer("umin", 2, |_, _, _| IntOp::MinU.into()),
        integer("umax", 2, |_, _, _| IntOp::MaxU.into()),
        integer("ctpop", 1, |_, _, _| IntOp::CountOnes.into()),
        integer("abs", 1, |module, op, _| {
            Meaning::Int(IntOp::Abs, flag(module, op, "is_int_min_poison", Flags::NSW))
        }),
        integer("ctlz", 1, |module, op, width| zeros(module, op, IntOp::LeadingZeros, width)),
        integer("cttz", 1, |module, op, width| zeros(module, op, IntOp::TrailingZeros, width)),
        integer("sadd.sat", 2, |_, _, width| signed_saturating(Add, width).into()),
        integer("ssub.sat", 2, |_, _, width| signed_saturating(Sub, width).into()),
        integer("uadd.sat", 2, |_, _, width| unsigned_saturating(Add, width).into()),
        integer("usub.sat", 2, |_, _, width| unsigned_saturating(Sub, width).into()),
        integer("scmp", 2, |_, _, width| three_way([Slt, Sgt], width).into()),
        integer("ucmp", 2, |_, _, width| three_way([Ult, Ugt], width).into()),
        integer("fshl", 3, |_, _, width| funnel(IntOp::Shl, width).into()),
        integer("fshr", 3, |_, _, width| funnel(IntOp::ShrU, width).into()),
        intrinsic("bswap", 1).fold(|_, _, _, operands| reversed(operands, 8)),
        intrinsic("bitreverse", 1).fold(|_, _, _, operands| reversed(operands, 1)),
        loose("intr.assume")
            .custom_if(super::syntax::bundles_can_be_spelled)
            .check(|module, op| {
                module.operands(op).first().map(drop).ok_or("needs a condition".into())
            })
            .control(|_, op| Control::edges([Edge::to(Target::After(op)).when(Guard::if_true(0))])),
    ];
    let copies = [("expect", 2), ("expect.with.probability", 2), ("ssa.copy", 1)]
        .map(|(name, operands)| intrinsic(name, operands).meaning(|_, _, _| Meaning::Copy(0)));
    let extremes = ["smin", "smax", "umin", "umax"].map(|name| {
        intrinsic(&format!("vector.reduce.{name}"), 1)
            .meaning(|_, _, _| Meaning::Rearranged(vec![0]))
    });
    named.into_iter().chain(copies).chain(extremes)
}

fn intrinsic(name: &str, operands: usize) -> OpDef {
    let full = format!("intr.{name}");
    let changes_type = matches!(name, "scmp" | "ucmp") || name.starts_with("vector.reduce.");
    if changes_type { fixed(&full, operands, 1) } else { uniform(&full, operands) }.pure()
}

fn number(width: u32, value: i64) -> Formula {
    Formula::Constant(Int::from_i64(width, value))
}

/// A count of zeros, which stays below the width if an operand of zero gives poison.
fn zeros(module: &Module, op: Op, count: IntOp, width: u32) -> Meaning {
    if !is_set(module, op, "is_zero_poison") {
        return count.into();
    }
    let count = Formula::apply(count, width, [FIRST]);
    Formula::apply(IntOp::MinU, width, [count, number(width, i64::from(width) - 1)]).into()
}

/// The exact sum or difference, in one more bit, clamped to `width` bits.
fn signed_saturating(op: IntOp, width: u32) -> Formula {
    let wide = width + 1;
    let exact = Formula::apply(
        op,
        wide,
        [FIRST, SECOND].map(|each| Formula::apply(IntOp::ResizeS, wide, [each])),
    );
    let limit = |limit: Int| Formula::Constant(limit.resize_signed(wide));
    let raised = Formula::apply(IntOp::MaxS, wide, [exact, limit(Int::signed_min(width))]);
    let clamped = Formula::apply(IntOp::MinS, wide, [raised, limit(Int::signed_max(width))]);
    Formula::apply(IntOp::ResizeS, width, [clamped])
}

/// As [`signed_saturating`]. In one more bit, a sum can only be too large and a difference negative.
fn unsigned_saturating(op: IntOp, width: u32) -> Formula {
    let wide = width + 1;
    let exact = Formula::apply(
        op,
        wide,
        [FIRST, SECOND].map(|each| Formula::apply(IntOp::ResizeU, wide, [each])),
    );
    let (clamp, limit) = match op {
        IntOp::Add => (IntOp::MinU, Int::all_ones(width).resize_unsigned(wide)),
        _ => (IntOp::MaxS, Int::zero(wide)),
    };
    Formula::apply(
        IntOp::ResizeU,
        width,
        [Formula::apply(clamp, wide, [exact, Formula::Constant(limit)])],
    )
}

/// Minus one, zero or one, as the first operand is less than, equal to or greater than the second.
fn three_way([less, greater]: [Predicate; 2], width: u32) -> Formula {
    let holds = |predicate| {
        let truth = Formula::apply(IntOp::Compare(predicate), 1, [FIRST, SECOND]);
        Formula::apply(IntOp::ResizeU, width, [truth])
    };
    Formula::apply(IntOp::Sub, width, [holds(greater), holds(less)])
}

/// A funnel shift. The operand that moves against `direction` does so in two steps, since a shift
/// by the whole width has no value.
fn funnel(direction: IntOp, width: u32) -> Formula {
    let apply = |op, left, right| Formula::apply(op, width, [left, right]);
    let (along, against, opposite) = match direction {
        IntOp::Shl => (FIRST, SECOND, IntOp::ShrU),
        _ => (SECOND, FIRST, IntOp::Shl),
    };
    if width == 1 {
        return along;
    }
    let amount = apply(IntOp::RemU, Formula::Operand(2), number(width, width.into()));
    let rest = apply(IntOp::Sub, number(width, i64::from(width) - 1), amount.clone());
    let entering = apply(opposite, apply(opposite, against, number(width, 1)), rest);
    apply(IntOp::Or, apply(direction, along, amount), entering)
}

/// The operand with its pieces of `piece` bits in the opposite order.
fn reversed(operands: &[Constant], piece: u32) -> Option<Constant> {
    let [Constant::Int(value)] = operands else { return None };
    let width = value.width();
    let mask = Int::all_ones(piece).resize_unsigned(width);
    let result = (0..width / piece).fold(Int::zero(width), |done, index| {
        &done.shift_left(piece) | &(&value.shift_right_unsigned(index * piece) & &mask)
    });
    width.is_multiple_of(piece).then_some(Constant::Int(result))
}
