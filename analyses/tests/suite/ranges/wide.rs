//! Seeded properties at the widths where machine words end and big integers begin.

use fastrand::Rng;
use regionflow_analyses::{Domain, IntRange};
use regionflow_framework::{
    Constraint, Counting, Flags, Int, IntOp, Lattice, LoopQuantity, Predicate, Relation, ValueType,
};

use super::exhaustive::counters;
use super::{assert_allows, hull};
use crate::operations::{self, Operation};

/// Widths, and how many rounds each gets.
const WIDTHS: [(u32, usize); 7] =
    [(8, 600), (32, 600), (63, 1500), (64, 3000), (65, 150), (128, 150), (1000, 30)];

/// A fact, and some of the values that it allows.
pub struct Witnessed {
    pub fact: IntRange,
    pub values: Vec<Int>,
}

/// Favours the values near zero, the extremes and the powers of two.
pub fn random_int(random: &mut Rng, width: u32) -> Int {
    let base = match random.u8(..6) {
        0 | 1 => Int::zero(width),
        2 => Int::signed_min(width),
        3 => Int::one(width).shift_left(random.u32(..width)),
        _ => {
            let words = (0..width).step_by(64);
            let any = words.fold(Int::zero(width), |all, position| {
                &all | &Int::from_u64(width, random.u64(..)).shift_left(position)
            });
            if random.bool() { any } else { any.shift_right_signed(random.u32(..width)) }
        }
    };
    let offset = if random.u8(..4) == 0 { random.i64(-70..70) } else { random.i64(-2..3) };
    &base + &Int::from_i64(width, offset)
}

/// The hull of a few values, or what one domain keeps of it.
pub fn random_fact(random: &mut Rng, width: u32) -> Witnessed {
    let (start, step) = (random_int(random, width), random_int(random, width));
    let strided = random.bool();
    let mut values = vec![start.clone()];
    for _ in 0..random.usize(..4) {
        let on_stride = &start + &(&step * &Int::from_u64(width, random.u64(..5)));
        values.push(if strided { on_stride } else { random_int(random, width) });
    }
    let mut fact = hull(&values);
    if let Some(domain) = Domain::ALL.get(random.usize(..10)) {
        fact = IntRange::clone(&domain.project(&fact));
    }
    let bounds = fact.bounds().unwrap();
    let more = [bounds.smin, bounds.smax, bounds.umin, bounds.umax];
    values.extend(random.choice(more).filter(|end| fact.contains(end)));
    Witnessed { fact, values }
}

fn for_each_round(mut round: impl FnMut(&mut Rng, u32)) {
    for (width, rounds) in WIDTHS {
        let mut random = Rng::with_seed(width.into());
        (0..rounds).for_each(|_| round(&mut random, width));
    }
}

#[track_caller]
fn assert_kept(fact: &IntRange, constraint: Constraint<'_, IntRange>, value: &Int) {
    let context = || format!("{fact:?} {constraint:?}");
    let refined = fact.refine(constraint).unwrap_or_else(|| panic!("{value} meets {}", context()));
    assert_allows(&refined, value, context);
    assert!(fact.covers(&refined), "{refined:?} grew from {}", context());
}

/// A fact that allows `value`.
fn around(random: &mut Rng, value: &Int) -> IntRange {
    let mut fact = IntRange::from(value);
    if value.width() > 0 && random.bool() {
        fact.join(&random_fact(random, value.width()).fact);
    }
    fact
}

fn check_operation(random: &mut Rng, operation: Operation, inputs: &[&Witnessed], width: u32) {
    let Operation { op, flags } = operation;
    let facts: Vec<_> = inputs.iter().map(|input| &input.fact).collect();
    for _ in 0..3 {
        let values: Vec<_> =
            inputs.iter().map(|input| random.choice(&input.values).unwrap()).collect();
        let mut relation = Relation::all();
        if let ([a, b], true) = (&values[..], random.bool()) {
            relation = Relation::between(a, b)
                | Relation::from_bits_truncate(random.u8(..) & random.u8(..));
        }
        let context = || format!("{operation:?} {facts:?} {values:?} {relation:?}");
        let answer = IntRange::evaluate(op, flags, &facts, width, relation);
        let Some(result) = op.evaluate(flags, &values, width) else { continue };
        assert_allows(&answer, &result, context);
        let constants: Vec<_> = values.iter().map(|&value| IntRange::from(value)).collect();
        let exact = IntRange::evaluate(op, flags, &Vec::from_iter(&constants), width, relation);
        assert_eq!(exact, IntRange::from(&result), "{}", context());
        let kept = IntRange::kept_flags(op, &facts, width, relation);
        assert!(op.evaluate(kept, &values, width).is_some(), "{kept:?}: {}", context());

        let (position, result) = (random.usize(..facts.len()), &around(random, &result));
        let other = facts.get(1 - position).copied();
        let constraint = Constraint::Produces { op, flags, position, other, result };
        assert_kept(facts[position], constraint, values[position]);
    }
}

#[test]
fn operations_and_their_inverses_cover_concrete_results() {
    let (binary, unary) = (operations::binary(), operations::unary());
    for_each_round(|random, width| {
        let (a, b) = (random_fact(random, width), random_fact(random, width));
        for &operation in &binary {
            check_operation(random, operation, &[&a, &b], operation.result_width(width));
        }
        for &operation in &unary {
            let other = random.choice([0, 1, 8, 32, 63, 64, 65, 128]).unwrap();
            check_operation(
                random,
                operation,
                &[&a],
                if operation.resizes() { other } else { width },
            );
        }
    });
}

#[test]
fn comparisons_keep_the_values_that_meet_them() {
    for_each_round(|random, width| {
        let (a, b) = (random_fact(random, width), random_fact(random, width));
        for value in &a.values {
            assert_kept(&a.fact, Constraint::Is(value), value);
            assert_kept(
                &a.fact,
                Constraint::Compares(Predicate::Eq, &around(random, value)),
                value,
            );
            let mut others: Vec<_> =
                a.values.iter().filter(|&other| other != value).cloned().collect();
            others.sort_by(Int::cmp_unsigned);
            assert_kept(&a.fact, Constraint::IsNoneOf(&others), value);
            for predicate in Predicate::ALL {
                if b.values.iter().any(|other| predicate.holds(value, other)) {
                    assert_kept(&a.fact, Constraint::Compares(predicate, &b.fact), value);
                }
            }
        }
    });
}

#[test]
fn joins_and_widenings_cover_both_facts() {
    for_each_round(|random, width| {
        let [a, b, stop] = [(); 3].map(|()| random_fact(random, width));
        let [mut joined, mut widened, mut stopped] = [(); 3].map(|()| a.fact.clone());
        let changes = [
            joined.join(&b.fact),
            widened.widen(&b.fact, &[]),
            stopped.widen(&b.fact, &[&stop.fact, &random_fact(random, 64).fact]),
        ];
        assert_eq!(changes, [!a.fact.covers(&b.fact); 3]);
        for merged in [joined, widened, stopped] {
            let context = || format!("{merged:?} from {:?} and {:?}", a.fact, b.fact);
            assert!(merged.covers(&a.fact) && merged.covers(&b.fact), "{}", context());
            a.values
                .iter()
                .chain(&b.values)
                .for_each(|value| assert_allows(&merged, value, context));
            assert!(!merged.to_string().is_empty(), "{:?}", merged.bounds());
        }
    });
}

#[test]
fn loop_quantities_cover_concrete_runs() {
    const LONGEST_RUN: usize = 20;
    for_each_round(|random, width| {
        let inputs = [(); 3].map(|()| random_fact(random, width));
        let facts = inputs.each_ref().map(|input| &input.fact);
        let values = inputs.each_ref().map(|input| random.choice(&input.values).unwrap());
        let check = |quantity, facts: &[&IntRange], value: &Int| {
            let context = || format!("{quantity:?} {facts:?} {values:?}");
            assert_allows(&IntRange::of_loop(quantity, facts, width), value, context);
        };
        for counting in [Counting::Signed, Counting::Unsigned, Counting::Inclusive] {
            let run: Vec<_> = counters(counting, values).take(LONGEST_RUN).collect();
            run.iter().for_each(|counter| check(LoopQuantity::Counter(counting), &facts, counter));
            if (1..LONGEST_RUN).contains(&run.len()) {
                let repeats = Int::from_u64(width, run.len() as u64 - 1);
                check(LoopQuantity::Repeats(counting), &facts, &repeats);
            }
        }
        let count_width = random.choice([8, 64, 65]).unwrap();
        let counts = random_fact(random, count_width);
        let count = counts.values[0].resize_unsigned(width);
        let (first, facts) = (&inputs[1].values[0], [facts[0], facts[1], &counts.fact]);
        let mut sum = values[0] + &(values[1] * &count);
        if !counts.values[0].is_zero() {
            sum = &(&sum - values[1]) + first;
        }
        check(LoopQuantity::Sum, &facts, &sum);
        check(LoopQuantity::PartialSum, &facts, &sum);
        check(LoopQuantity::PartialSum, &facts, values[0]);
    });
}

#[test]
fn the_widest_integers_are_handled() {
    let (mut random, width) = (Rng::with_seed(1), ValueType::MAX_WIDTH);
    for operation in operations::binary() {
        let (a, b) = (random_fact(&mut random, width), random_fact(&mut random, width));
        check_operation(&mut random, operation, &[&a, &b], operation.result_width(width));
    }
}

#[test]
fn a_portable_op_is_constant_only_if_32_bits_agree() {
    let mut folded = 0;
    let mut random = Rng::with_seed(32);
    for Operation { op, flags } in operations::binary().into_iter().cycle().take(20_000) {
        let (a, b) = (random_int(&mut random, 64), random_int(&mut random, 64));
        let width = if matches!(op, IntOp::Compare(_)) { 1 } else { 64 };
        let operands = [&IntRange::from(&a), &IntRange::from(&b)];
        let answer = IntRange::evaluate(op, Flags::PORTABLE, &operands, width, Relation::all());
        if flags.is_empty() {
            let expected = op.evaluate_portably(Flags::PORTABLE, &[&a, &b], width);
            assert_eq!(answer.constant(), expected, "{op:?} {a} {b}");
            folded += usize::from(expected.is_some());
        }
    }
    assert!(folded > 1000);
}
