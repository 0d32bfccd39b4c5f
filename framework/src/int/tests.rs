//! Fixed-width results against exact arithmetic in num-bigint.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

use super::IntOp::*;
use super::{Flags, Int, IntOp, Predicate, Relation};

/// Every value of a small width, and edge cases and seeded values of a large one.
fn samples(width: u32) -> Vec<Int> {
    if width <= 4 {
        return (0..1 << width).map(|bits| Int::from_u64(width, bits)).collect();
    }
    let mut rng = fastrand::Rng::with_seed(width.into());
    let mut values: Vec<_> = (-3..=3).map(|small| Int::from_i64(width, small)).collect();
    values.extend([Int::signed_min(width), Int::signed_max(width)]);
    values.extend([width - 1, width].map(|amount| Int::from_u64(width, amount.into())));
    values.extend((0..20).map(|_| {
        let bits = (BigInt::from(rng.i128(..)) << 8) >> rng.u32(0..width);
        Int::from_big(width, &bits)
    }));
    values
}

fn exact(op: IntOp, a: &Int, b: &Int) -> Option<BigInt> {
    let (sa, sb, ua, ub) = (a.to_signed(), b.to_signed(), a.to_unsigned(), b.to_unsigned());
    let amount = ub.to_u32().filter(|&amount| amount < a.width());
    let fits =
        |value: BigInt| (Int::from_big(a.width(), &value).to_signed() == value).then_some(value);
    Some(match op {
        DivS | DivU | CeilDivS | CeilDivU | FloorDivS | RemS | RemU if ub.is_zero() => return None,
        Add => sa + sb,
        Sub => sa - sb,
        Mul => sa * sb,
        DivS => fits(sa / sb)?,
        DivU => ua / ub,
        CeilDivS => fits(sa.div_ceil(&sb))?,
        CeilDivU => ua.div_ceil(&ub),
        FloorDivS => fits(sa.div_floor(&sb))?,
        RemS => sa % sb,
        RemU => ua % ub,
        Mod => sb.is_positive().then(|| sa.mod_floor(&sb))?,
        And => sa & sb,
        Or => sa | sb,
        Xor => sa ^ sb,
        Shl => sa << amount?,
        ShrS => sa >> amount?,
        ShrU => ua >> amount?,
        MinS => sa.min(sb),
        MinU => ua.min(ub),
        MaxS => sa.max(sb),
        MaxU => ua.max(ub),
        _ => unreachable!("{op:?} is not binary"),
    })
}

const WIDTHS: [u32; 9] = [0, 1, 2, 4, 32, 63, 64, 65, 128];

#[test]
fn binary_ops_agree_with_exact_arithmetic() {
    let ops = [
        Add, Sub, Mul, DivS, DivU, CeilDivS, CeilDivU, FloorDivS, RemS, RemU, Mod, And, Or, Xor,
        Shl, ShrS, ShrU, MinS, MinU, MaxS, MaxU,
    ];
    for width in WIDTHS {
        let values = samples(width);
        for (a, b) in values.iter().flat_map(|a| values.iter().map(move |b| (a, b))) {
            for op in ops {
                let want = exact(op, a, b).map(|value| Int::from_big(width, &value));
                assert_eq!(op.evaluate(Flags::empty(), &[a, b], width), want, "{op:?} {a:?} {b:?}");
            }
            assert_eq!(Predicate::Slt.holds(a, b), a.to_signed() < b.to_signed());
            assert_eq!(Predicate::Uge.holds(a, b), a.to_unsigned() >= b.to_unsigned());
            assert_eq!(Relation::between(a, b).swapped(), Relation::between(b, a));
            for predicate in Predicate::ALL {
                assert_ne!(predicate.holds(a, b), predicate.negated().holds(a, b));
                assert_eq!(predicate.holds(a, b), predicate.swapped().holds(b, a));
            }
        }
    }
}

#[test]
fn resizing_agrees_with_exact_arithmetic() {
    for value in WIDTHS.into_iter().flat_map(samples) {
        assert_eq!(value.to_i64(), value.to_signed().to_i64());
        for width in WIDTHS {
            assert_eq!(value.resize_signed(width), Int::from_big(width, &value.to_signed()));
            assert_eq!(value.resize_unsigned(width), Int::from_big(width, &value.to_unsigned()));
        }
    }
}

#[test]
fn a_broken_promise_has_no_result() {
    let byte = |op: IntOp, flags, a, b| {
        op.evaluate(flags, &[&Int::from_i64(8, a), &Int::from_i64(8, b)], 8)?.to_i64()
    };
    assert_eq!(byte(Add, Flags::NSW, 127, 1), None);
    assert_eq!(byte(Add, Flags::NUW, 127, 1), Some(-128));
    assert_eq!(byte(Sub, Flags::NUW, 0, 1), None);
    assert_eq!(byte(Shl, Flags::NSW, -1, 7), Some(-128));
    assert_eq!(byte(DivS, Flags::EXACT, 7, 2), None);
    assert_eq!(byte(ShrU, Flags::EXACT, 12, 2), Some(3));
    assert_eq!(byte(Or, Flags::DISJOINT, 3, 1), None);
}

#[test]
fn a_portable_op_folds_only_where_both_widths_agree() {
    let fold = |op: IntOp, a, b| {
        op.evaluate_portably(Flags::PORTABLE, &[&Int::from_i64(64, a), &Int::from_i64(64, b)], 64)
    };
    assert_eq!(fold(Add, 1 << 32, 1), Some(Int::from_i64(64, (1 << 32) + 1)));
    assert_eq!(fold(DivU, 1 << 32, 2), None);
    assert_eq!(fold(DivS, -6, 2), Some(Int::from_i64(64, -3)));
}
