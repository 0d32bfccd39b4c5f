//! Constants, the folding of floats, and who may call a function.

use regionflow_framework::{Callers, Constant, Control, Meaning, Program};
use regionflow_ir::{Module, OpPoint};

/// The result of `op` on the constants `%a` and `%b`, as an attribute.
fn fold(a: &str, b: &str, op: &str) -> Option<String> {
    let text = format!("%a = arith.constant {a}\n%b = arith.constant {b}\n%r = arith.{op}");
    let mut module = Module::parse(&text).unwrap();
    let op = module.last_op(module.body()).unwrap();
    let constant = |&value| module.fold(module.defining_op(value).unwrap(), 0, &[]).unwrap();
    let operands: Vec<Constant> = module.operands(op).iter().map(constant).collect();
    let result = module.fold(op, 0, &operands)?;
    let attr = module.constant_attr(&result, module.value_type(module.results(op)[0])).unwrap();
    Some(module.attr_text(attr))
}

fn literal(number: f32) -> String {
    format!("0x{:08X} : f32", number.to_bits())
}

const SAMPLES: [f32; 9] = [0.0, -0.0, 0.1, 1.0, -7.5, 1e-45, f32::MAX, f32::NEG_INFINITY, f32::NAN];

#[test]
fn arithmetic_agrees_with_the_hardware_and_makes_no_nan() {
    for (a, b) in SAMPLES.into_iter().flat_map(|a| SAMPLES.map(|b| (a, b))) {
        for (name, result) in
            [("addf", a + b), ("subf", a - b), ("mulf", a * b), ("divf", a / b), ("remf", a % b)]
        {
            let expected =
                fold(&literal(-result), "true", "negf %a : f32").filter(|_| !result.is_nan());
            assert_eq!(
                fold(&literal(a), &literal(b), &format!("{name} %a, %b : f32")),
                expected,
                "{a} {name} {b}"
            );
        }
    }
}

#[test]
fn comparisons_agree_with_the_hardware() {
    for (a, b) in SAMPLES.into_iter().flat_map(|a| SAMPLES.map(|b| (a, b))) {
        let unordered = a.is_nan() || b.is_nan();
        let relations = [
            ("eq", a == b),
            ("gt", a > b),
            ("ge", a >= b),
            ("lt", a < b),
            ("le", a <= b),
            ("ne", a != b),
        ];
        let both = |(name, holds)| {
            [(format!("o{name}"), holds && !unordered), (format!("u{name}"), holds || unordered)]
        };
        let others = [("ord", !unordered), ("uno", unordered), ("true", true), ("false", false)];
        for (name, holds) in relations
            .into_iter()
            .flat_map(both)
            .chain(others.map(|(name, holds)| (name.to_owned(), holds)))
        {
            let result = fold(&literal(a), &literal(b), &format!("cmpf {name}, %a, %b : f32"));
            assert_eq!(result, Some(holds.to_string()), "{a} {name} {b}");
        }
    }
}

#[test]
fn extremes_mind_zeros_and_nans() {
    let extreme = |name, a, b| fold(&literal(a), &literal(b), &format!("{name} %a, %b : f32"));
    assert_eq!(extreme("maximumf", -0.0, 0.0).unwrap(), "0.000000e+00 : f32");
    assert_eq!(extreme("minimumf", 0.0, -0.0).unwrap(), "-0.000000e+00 : f32");
    assert_eq!(extreme("maximumf", f32::NAN, 1.0), None);
    assert_eq!(extreme("minnumf", f32::NAN, 1.0).unwrap(), "1.000000e+00 : f32");
    assert_eq!(extreme("maxnumf", 2.0, 1.0).unwrap(), "2.000000e+00 : f32");
    assert_eq!(extreme("maxnumf", -0.0, 0.0), None);
}

#[test]
fn conversions_round_once_and_refuse_what_does_not_fit() {
    for (operand, op, expected) in [
        ("-1 : i8", "sitofp %a : i8 to f16", Some("-1.000000e+00 : f16")),
        ("-1 : i8", "uitofp %a : i8 to f16", Some("2.550000e+02 : f16")),
        ("16777217 : i32", "sitofp %a : i32 to f32", Some("1.6777216e+07 : f32")),
        ("-128.9 : f32", "fptosi %a : f32 to i8", Some("-128 : i8")),
        ("128.0 : f32", "fptosi %a : f32 to i8", None),
        ("255.5 : f32", "fptoui %a : f32 to i8", Some("-1 : i8")),
        ("-1.0 : f32", "fptoui %a : f32 to i8", None),
        ("0x7FC00000 : f32", "fptosi %a : f32 to i8", None),
        ("2049.0 : f32", "truncf %a : f32 to f16", Some("2.048000e+03 : f16")),
        ("2049.0 : f32", "truncf %a upward : f32 to f16", Some("2.050000e+03 : f16")),
        ("0.1 : f32", "extf %a : f32 to f64", Some("1.0000000149011612e-01 : f64")),
        ("1.0 : f32", "bitcast %a : f32 to i32", Some("1065353216 : i32")),
        (
            "dense<15360> : vector<2xi16>",
            "bitcast %a : vector<2xi16> to vector<2xf16>",
            Some("dense<1.000000e+00> : vector<2xf16>"),
        ),
    ] {
        assert_eq!(fold(operand, "true", op).as_deref(), expected, "{operand} {op}");
    }
}

#[test]
fn integers_that_differ_are_bounds_and_can_be_made_again() {
    let mut module = Module::parse("%a = arith.constant dense<[3, -2]> : vector<2xi8>").unwrap();
    let op = module.first_op(module.body()).unwrap();
    let Meaning::Within(bounds) = module.meaning(op, 0) else { panic!("no bounds") };
    assert_eq!(
        [bounds.smin, bounds.smax, bounds.umin, bounds.umax].map(|each| each.to_i64().unwrap()),
        [-2, 3, 3, -2]
    );

    let (constant, ty) =
        (module.fold(op, 0, &[]).unwrap(), module.value_type(module.results(op)[0]));
    let attr = module.constant_attr(&constant, ty).unwrap();
    let copy = module.create_constant(OpPoint::After(op), attr, ty, op).unwrap();
    assert_eq!(module.properties(copy), module.properties(op));
    module.verify().unwrap();
}

#[test]
fn hexadecimal_elements_mean_what_decimal_ones_do() {
    let meaning = |elements: &str, ty: &str| {
        let module =
            Module::parse(&format!("%a = arith.constant dense<{elements}> : {ty}")).unwrap();
        module.meaning(module.first_op(module.body()).unwrap(), 0)
    };
    for (hexadecimal, decimal, ty) in [
        ("0201FEFF", "[258, -2]", "vector<2xi16>"),
        ("FF0FFF0F", "-1", "vector<2xi12>"),
        ("05", "[true, false, true]", "vector<3xi1>"),
        ("000000000000000001", "18446744073709551616", "vector<4xi72>"),
    ] {
        assert_ne!(meaning(decimal, ty), Meaning::Unknown);
        assert_eq!(meaning(&format!("\"0x{hexadecimal}\""), ty), meaning(decimal, ty));
    }
}

#[test]
fn a_function_has_unknown_callers_while_anything_but_a_call_names_it() {
    let mut module = Module::parse(
        "func.func private @f() { call @f() : () -> () return }
         \"toy.table\"() {entries = #toy.list<[@f]>} : () -> ()",
    )
    .unwrap();
    let (function, table) =
        (module.first_op(module.body()).unwrap(), module.last_op(module.body()).unwrap());
    let callers = |module: &Module| match module.control(function) {
        Control::Callable(callable) => callable.callers,
        other => panic!("{other:?}"),
    };
    assert_eq!(callers(&module), Callers::Unknown);
    module.erase_op(table);
    assert_eq!(callers(&module), Callers::Known);
    module.remove_attr(function, "sym_visibility");
    assert_eq!(callers(&module), Callers::Unknown);
}
