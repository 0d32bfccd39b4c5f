//! The text, the size and the edge cases of a fact.

use regionflow_analyses::{Domain, IntRange};
use regionflow_framework::{
    Bounds, Constraint, Flags, Int, IntOp, Lattice, Predicate, Relation, ValueType,
};

use super::of;

#[test]
fn text_shows_each_domain_only_where_it_adds_something() {
    let unknown = IntRange::unknown(ValueType::Int(32));
    let with = |op, fact: &IntRange, value| {
        IntRange::evaluate(op, Flags::empty(), &[fact, &of(32, &[value])], 32, Relation::all())
    };
    let cases = [
        (of(32, &[100]), "100"),
        (of(0, &[0]), "0"),
        (of(1, &[1]), "true"),
        (of(1, &[0, 1]), "unknown"),
        (IntRange::unknown(ValueType::Other), "unknown"),
        (of(32, &[0, 1, 62, 99]), "[0, 99]"),
        (of(32, &[-5, -1, 0, 5]), "[-5, 5]"),
        (of(32, &[0, 60, 96, 4]), "[0, 96] step 4"),
        (of(32, &[-3, 3]), "[-3, 3] step 6"),
        (of(8, &[0, 127, 128, 199]), "unsigned [0, 199]"),
        (of(8, &[-9, -8, 7, 8]), "[-9, -8] or [7, 8]"),
        (of(8, &[0, 126, 129, 198, 3]), "unsigned [0, 198] step 3"),
        (of(8, &[-1, 0, 4, 40]), "-1 or [0, 40] step 4"),
        (with(IntOp::Shl, &unknown, 3), "multiple of 8"),
        (with(IntOp::Add, &with(IntOp::Shl, &unknown, 3), 5), "5 + multiple of 8"),
        (with(IntOp::And, &unknown, 0b1011), "[0, 11] bits ?0??"),
        (with(IntOp::Or, &unknown, 4), "[-2147483644, -1] or [4, 2147483647] bits ...?1??"),
    ];
    for (fact, text) in cases {
        assert_eq!(fact.to_string(), text);
    }
}

#[test]
fn a_fact_is_a_few_words() {
    assert!(size_of::<Option<IntRange>>() <= 64);
}

#[test]
fn bounds_hold_together() {
    let within = |ends: [i64; 4]| {
        let [smin, smax, umin, umax] = ends.map(|end| Int::from_i64(8, end));
        IntRange::within(&Bounds { smin, smax, umin, umax }).map(|fact| fact.to_string())
    };
    assert_eq!(within([-10, 10, 5, 100]).as_deref(), Some("[5, 10]"));
    assert_eq!(within([-10, -1, 0, 100]), None);
    assert_eq!(within([10, 0, 0, 255]), None);
    assert_eq!(within([-128, 127, 9, 3]), None);
    assert_eq!(IntRange::within(&Bounds { umax: Int::zero(99), ..Bounds::full(8) }), None);
}

#[test]
fn facts_of_different_types_give_unknown() {
    let (byte, wide) = (of(8, &[1]), of(128, &[1]));
    for other in [wide, of(16, &[1]), IntRange::unknown(ValueType::Other)] {
        let sum =
            IntRange::evaluate(IntOp::Add, Flags::empty(), &[&byte, &other], 8, Relation::all());
        assert!(sum.is_unknown());
        assert_eq!(byte.refine(Constraint::Compares(Predicate::Ne, &other)), Some(byte.clone()));
        let mut joined = byte.clone();
        assert!(joined.join(&other) && joined.is_unknown() && !joined.join(&other));
    }
}

#[test]
fn a_domain_alone_joins_without_the_others() {
    let joined = Domain::ALL.map(|domain| {
        let mut fact = domain.project(&of(8, &[-2]));
        fact.join(&domain.project(&of(8, &[4])));
        fact.to_string()
    });
    assert_eq!(
        joined,
        [
            "[-2, 4]",
            "unsigned [4, 254]",
            "[-124, -2] step 2 or [4, 126] step 2 bits ...?1?0",
            "4 + multiple of 6"
        ]
    );
}
