//! Widening settles in a few steps, and stops where a loop's test does.

use fastrand::Rng;
use regionflow_analyses::{Domain, IntRange};
use regionflow_framework::{Flags, Int, IntOp, Lattice, Relation};

use super::of;
use super::wide::random_fact;
use crate::operations;

/// Six for the ends of two halves, four for the stride, and two for bits that held for a while.
const MOST_STEPS: usize = 12;

fn apply(op: IntOp, left: &IntRange, right: &IntRange) -> IntRange {
    IntRange::evaluate(op, Flags::empty(), &[left, right], left.width().unwrap(), Relation::all())
}

/// The number of times that widening changes `head`, or one more than is allowed.
fn steps<L: Lattice>(mut head: L, mut body: impl FnMut(&L) -> L) -> usize {
    let changes = (0..100).map(|_| {
        let next = body(&head);
        head.widen(&next, &[])
    });
    changes.filter(|&changed| changed).take(MOST_STEPS + 1).count()
}

#[test]
fn any_loop_settles_in_a_few_steps() {
    let mut random = Rng::with_seed(7);
    let mut ops: Vec<_> = operations::binary().iter().map(|operation| operation.op).collect();
    ops.retain(|op| !matches!(op, IntOp::Compare(_)));
    for width in [8, 32, 64, 64, 64, 64, 64, 128].into_iter().cycle().take(600) {
        let start = random_fact(&mut random, width).fact;
        let body =
            [(); 2].map(|()| (random.choice(&ops).unwrap(), random_fact(&mut random, width).fact));
        let trip = |head: &IntRange| {
            body.iter().fold(head.clone(), |fact, (op, other)| apply(**op, &fact, other))
        };
        assert!(steps(start.clone(), trip) <= MOST_STEPS, "{start:?} {body:?}");
        for domain in Domain::ALL {
            let taken = steps(domain.project(&start), |head| domain.project(&trip(head)));
            assert!(taken <= MOST_STEPS, "{domain:?} {start:?} {body:?}");
        }
    }
}

#[test]
fn a_wandering_bit_does_not_take_a_step_for_each_position() {
    for width in [64, 512] {
        let bit = |position| IntRange::from(&Int::one(width).shift_left(position));
        for (op, start) in [(IntOp::Shl, 0), (IntOp::ShrU, width - 2)] {
            assert!(steps(bit(start), |head| apply(op, head, &bit(0))) <= 7);
        }
        let mut head = of(width, &[0, 1]);
        head.join(&bit(width - 2));
        let mut position = 0;
        let one_more_bit = |_: &IntRange| {
            position += 1;
            bit(position % (width - 2))
        };
        assert!(steps(head, one_more_bit) <= 2);
    }
}

fn widened(old: &[i64], new: i64, thresholds: &[i64]) -> String {
    let thresholds: Vec<_> = thresholds.iter().map(|&value| of(8, &[value])).collect();
    let mut head = of(8, old);
    assert!(head.widen(&of(8, &[new]), &Vec::from_iter(&thresholds)));
    head.to_string()
}

#[test]
fn an_end_stops_before_at_and_after_a_threshold() {
    assert_eq!(widened(&[0, 1], 2, &[100, 64]), "[0, 63]");
    assert_eq!(widened(&[0, 1, 63], 64, &[100, 64]), "[0, 64]");
    assert_eq!(widened(&[0, 1, 63, 64], 65, &[100, 64]), "[0, 65]");
    assert_eq!(widened(&[0, 1, 63], 69, &[100, 64]), "[0, 69]");
    assert_eq!(widened(&[0, 1, 63, 65], 66, &[100, 64]), "[0, 99]");
    assert_eq!(widened(&[0, 1], 2, &[40, 41]), "[0, 40]");
    assert_eq!(widened(&[0, 1], 2, &[-5]), "[0, 127]");
    assert_eq!(widened(&[48, 49], 47, &[5]), "[6, 49]");
    assert_eq!(widened(&[-1, -2], -3, &[-20]), "[-19, -1]");
}

#[test]
fn widening_keeps_a_stride_and_steady_bits() {
    assert_eq!(widened(&[0, 4], 8, &[64]), "[0, 60] step 4");
    assert_eq!(widened(&[1, 4], 7, &[]), "[1, 127] step 3");
    assert_eq!(widened(&[0, 1, 4], 5, &[]), "[0, 5] bits ?0?");
}
