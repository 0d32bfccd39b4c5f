//! What the affine, memref and math ops say that they compute and touch.

use regionflow_framework::{
    Axis, Constant, Control, Formula, Guard, Int, Meaning, Pointer, Program,
};
use regionflow_ir::{Module, Op};

/// A module in which `text` is the only op that has the arguments of a function.
fn read(arguments: &str, text: &str) -> (Module, Op) {
    let module =
        Module::parse(&format!("func.func @f({arguments}) {{ {text}\n return }}")).unwrap();
    let end = module.preorder(module.root()).last().unwrap();
    let op = module.previous_op(end).unwrap();
    (module, op)
}

fn evaluate(formula: &Formula, operands: &[i64]) -> Option<i64> {
    formula.evaluate(&|at| Some(Int::from_i64(64, operands[at])))?.to_i64()
}

/// The value of each result of the op, where its meaning gives one.
fn results((module, op): &(Module, Op), operands: &[i64]) -> Vec<Option<i64>> {
    let value = |result| match module.meaning(*op, result) {
        Meaning::Formula(formula) => evaluate(&formula, operands),
        _ => None,
    };
    (0..module.results(*op).len()).map(value).collect()
}

fn on_indices(text: &str) -> (Module, Op) {
    read("%a: index, %b: index, %c: index", text)
}

#[test]
fn affine_expressions_round_down_and_have_no_negative_remainder() {
    type Expected = fn(i64, i64) -> i64;
    let cases: [(&str, Expected); 7] = [
        ("s - d", |d, s| s - d),
        ("-d + s * 3", |d, s| s * 3 - d),
        ("d * -4 - s * 2 + 1", |d, s| -4 * d - 2 * s + 1),
        ("d floordiv s", i64::div_euclid),
        ("d ceildiv s", |d, s| -(-d).div_euclid(s)),
        ("(d - 1) mod s", |d, s| (d - 1).rem_euclid(s)),
        ("s, 2, d, -d, 1", |d, s| s.min(-d.abs())),
    ];
    for (expr, expected) in cases {
        let op = on_indices(&format!("affine.min affine_map<(d)[s] -> ({expr})>(%a)[%b]"));
        for (d, s) in (-7..8).flat_map(|d| (1..4).map(move |s| (d, s))) {
            assert_eq!(results(&op, &[d, s]), [Some(expected(d, s))], "{expr} at {d}, {s}");
        }
    }
}

#[test]
fn only_a_division_by_a_positive_number_is_always_defined() {
    for (expr, is_risky) in
        [("d mod 2", false), ("d * s", false), ("1 + d mod s", true), ("d ceildiv 0", true)]
    {
        let (module, op) =
            on_indices(&format!("affine.apply affine_map<(d)[s] -> ({expr})>(%a)[%b]"));
        assert_eq!(module.effects(op).may_be_undefined, is_risky, "{expr}");
    }
}

#[test]
fn linearizing_undoes_delinearizing() {
    for basis in ["(3, %b)", "(2, 3, %b)"] {
        let split =
            on_indices(&format!("affine.delinearize_index %a into {basis} : index, index, index"));
        let join = on_indices(&format!("affine.linearize_index [%a, %b, %c] by {basis} : index"));
        for index in -40..40 {
            let digits: Vec<_> =
                results(&split, &[index, 5]).into_iter().flatten().chain([5]).collect();
            assert!((0..3).contains(&digits[1]) && (0..5).contains(&digits[2]), "{digits:?}");
            assert_eq!(results(&join, &digits), [Some(index)]);
        }
    }
}

#[test]
fn a_condition_holds_where_all_constraints_do() {
    let (module, op) = on_indices(
        "affine.if affine_set<(d)[s] : (d >= 2, d <= s, 8 - d - 1 >= 0, d mod 2 == 0)>(%a)[%b] {}",
    );
    let Control::Branch(branch) = module.control(op) else { panic!("no branch") };
    let Guard::Formula(holds, true) = &branch.edges[0].guard else { panic!("{branch:?}") };
    let inside = |s| Vec::from_iter((-3..12).filter(|&d| evaluate(holds, &[d, s]) != Some(0)));
    assert_eq!(inside(4), [2, 4]);
    assert_eq!(inside(10), [2, 4, 6]);
    assert_eq!(branch.edges[1].guard, Guard::Formula(holds.clone(), false));
}

#[test]
fn loops_count_between_their_extremes() {
    let counters = |text: &str, operands: &[i64]| {
        let (module, op) = on_indices(text);
        let counted = module.control(op).branch()?.counted.clone()?;
        let values =
            counted.counters.iter().flat_map(|each| [&each.lower, &each.upper, &each.step]);
        values.map(|formula| evaluate(formula, operands)).collect::<Option<Vec<_>>>()
    };
    let bounded = "affine.for %i = max affine_map<(d) -> (d, 3)>(%a) to min affine_map<()[s] -> (9, s)>()[%b] step 2 {}";
    assert_eq!(counters(bounded, &[1, 7]).unwrap(), [3, 7, 2]);
    let band = "affine.parallel (%i, %j) = (%a, max(%a, 3)) to (min(symbol(%b), %c), %c + 1) step (1, 4) {}";
    assert_eq!(counters(band, &[1, 20, 10]).unwrap(), [1, 10, 1, 3, 21, 4]);
    assert_eq!(counters("affine.for %i = 0 to 4 step 0 {}", &[]), None);
}

#[test]
fn sizes_and_strides_come_from_the_type() {
    let on = |ty: &str, text: &str| read(&format!("%m: {ty}, %i: index"), &text.replace('T', ty));
    let dim = on("memref<2x?x5x2xi8>", "memref.dim %m, %i : T");
    assert_eq!(
        [0, 1, 2, 3].map(|index| results(&dim, &[0, index])[0]),
        [Some(2), None, Some(5), Some(2)]
    );
    assert_eq!(results(&on("memref<2x?xi8>", "memref.rank %m : T"), &[]), [Some(2)]);
    assert_eq!(results(&on("memref<*xi8>", "memref.rank %m : T"), &[]), [None]);
    let metadata =
        "memref.extract_strided_metadata %m : T -> memref<i8>, index, index, index, index, index";
    for (ty, expected) in [
        ("memref<?x3xi8>", [None, Some(0), None, Some(3), Some(3), Some(1)]),
        ("memref<2x?xi8>", [None, Some(0), Some(2), None, None, Some(1)]),
        (
            "memref<2x3xi8, strided<[?, -2], offset: 7>>",
            [None, Some(7), Some(2), Some(3), None, Some(-2)],
        ),
    ] {
        assert_eq!(results(&on(ty, metadata), &[]), expected, "{ty}");
    }
}

#[test]
fn a_subview_is_a_slice_unless_a_stride_is_dynamic() {
    let pointer = |strides| {
        let text = format!(
            "memref.subview %m[%i, 2] [1, 3] {strides} : memref<8x8xi8> to memref<3xi8, strided<[?], offset: ?>>"
        );
        let (module, op) = read("%m: memref<8x8xi8>, %i: index", &text);
        module.effects(op).pointer
    };
    let axes = vec![
        Axis { offset: Formula::Operand(1), stride: None },
        Axis { offset: Formula::Constant(Int::from_i64(64, 2)), stride: Some(2) },
    ];
    assert_eq!(pointer("[%i, 2]"), Pointer::Slice { base: 0, axes });
    assert_eq!(pointer("[1, %i]"), Pointer::View(0));
}

#[test]
fn integer_powers_wrap_and_round_towards_zero() {
    let (module, op) = read("%a: i8", "math.ipowi %a, %a : i8");
    let number = |value: i8| Constant::Int(Int::from_i64(8, value.into()));
    for (base, exponent) in
        (i8::MIN..=i8::MAX).flat_map(|base| (-3..10).map(move |each| (base, each)))
    {
        let expected = match (base, exponent) {
            (0, ..0) => None,
            (-1..=1, _) | (_, 0..) => Some(base.wrapping_pow(i8::unsigned_abs(exponent).into())),
            _ => Some(0),
        };
        assert_eq!(module.fold(op, 0, &[number(base), number(exponent)]), expected.map(number));
    }
    let cube = read("%a: i64", "%three = arith.constant 3 : i64 math.ipowi %a, %three : i64");
    assert_eq!(results(&cube, &[-4, 3]), [Some(-64)]);
}
