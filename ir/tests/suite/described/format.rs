//! What the keys of a description come to.

use regionflow_framework::{
    Access, Bounds, Callers, Control, Edge, Effects, Flags, Guard, Int, IntOp, Meaning, Place,
    Pointer, Program, RegionKind, Target,
};
use regionflow_ir::define::{Dialect, Dialects};
use regionflow_ir::{Module, OpPoint, SourceFile, Type};

use super::find;

fn read(description: &str, text: &str) -> Module {
    let mut dialects = Dialects::builtin();
    dialects.add(Dialect::from_toml(&SourceFile::new("toy.toml", description)).unwrap());
    Module::read(&SourceFile::new("toy.mlir", text), &dialects).unwrap()
}

/// A module with one `toy.op`, which has these keys and may use `%a` and `%b`.
fn one_op(keys: &str, op: &str) -> Module {
    let text = format!("%a, %b = \"some.source\"() : () -> (i8, tensor<3x?xi8>)\n\"toy.op\"{op}");
    read(&format!("dialect = 'toy'\n[[op]]\nname = 'op'\n{keys}"), &text)
}

fn byte(number: i64) -> Int {
    Int::from_i64(8, number)
}

#[test]
fn meanings_read_attributes_and_types() {
    const NULLARY: &str =
        "() {low = -3, list = dense<\"0x070809\"> : vector<3xi8>, off = false} : () -> i8";
    const ON_TENSOR: &str = "(%b) : (tensor<3x?xi8>) -> i8";
    let cases: [(&str, &str, Meaning); 13] = [
        ("within($low, mul($list[2], 2))", NULLARY, Bounds::signed(byte(-3), byte(18)).into()),
        (
            "within(100, 200)",
            NULLARY,
            Bounds { umin: byte(100), umax: byte(200), ..Bounds::full(8) }.into(),
        ),
        ("within(0, 256)", NULLARY, Meaning::Unknown),
        ("within(1, 0)", NULLARY, Meaning::Unknown),
        ("select(has($off), $absent, 0x7f)", NULLARY, byte(127).into()),
        ("match($off, true: 1, _: 2)", NULLARY, byte(2).into()),
        ("div(1, 0)", NULLARY, Meaning::Unknown),
        ("add(size(operands, 0), rank(operands))", ON_TENSOR, byte(5).into()),
        ("size(operands, 1)", ON_TENSOR, Meaning::Unknown),
        ("elements(operands)", ON_TENSOR, Meaning::Unknown),
        // A copy would let a pass put the tensor in the place of the scalar.
        ("operands", ON_TENSOR, Meaning::Rearranged(vec![0])),
        ("nsw(add(operands))", "(%a, %a) : (i8, i8) -> i8", Meaning::Int(IntOp::Add, Flags::NSW)),
        ("resize(operands)", "(%a) : (i8) -> f32", Meaning::Unknown),
    ];
    for (meaning, op, expected) in cases {
        let module = one_op(&format!("meaning = '{meaning}'"), op);
        assert_eq!(module.meaning(find(&module, "toy.op"), 0), expected, "{meaning}");
    }
}

#[test]
fn the_first_entry_whose_condition_holds_gives_the_effects() {
    let keys = "if = 'has($peek)'\neffects = ['read(operands)', 'view(operands)']\n\
        [[op]]\nname = 'op'\nif = 'has($idle)'\neffects = []";
    let peek = Effects::pointing(Pointer::View(0)).with(Access::Read, Place::Buffer(0));
    for (attributes, expected) in
        [("{peek, idle}", peek), ("{idle}", Effects::pure()), ("", Effects::unknown())]
    {
        let module = one_op(keys, &format!("(%a) {attributes} : (i8) -> i8"));
        assert_eq!(module.effects(find(&module, "toy.op")), expected, "{attributes}");
    }
}

#[test]
fn a_switch_keeps_its_parts_when_operands_go() {
    let description = "dialect = 'toy'\n[[op]]\nname = 'switch'\n\
        operands = ['selector', 'values*']\nsuccessors = ['default', 'cases*']\n\
        parts = { values = 'sizes' }\n\
        edges = [{ to = 'cases', inputs = ['values'], when = 'eq(selector, $keys[position])' },\n\
                 { to = 'default', when = 'otherwise' }]";
    let text = r#"func.func @f(%a: i8) {
        "toy.switch"(%a, %a, %a, %a)[^none, ^two, ^one] {keys = array<i8: 5, -1>, sizes = array<i32: 2, 1>} : (i8, i8, i8, i8) -> ()
        ^none: return
        ^two(%x: i8, %y: i8): return
        ^one(%z: i8): return
    }"#;
    let mut module = read(description, text);
    let switch = find(&module, "toy.switch");
    let [none, two, one] =
        [0, 1, 2].map(|index| Edge::to(Target::Block(module.successors(switch)[index])));
    let expected = Control::edges([
        two.forwarding(1..3).when(Guard::Is(0, byte(5))),
        one.forwarding(3..4).when(Guard::Is(0, byte(-1))),
        none.when(Guard::IsNoneOf(0, vec![byte(5), byte(-1)])),
    ]);
    assert_eq!(module.control(switch), expected);

    module.retain_operands(switch, |position| position != 1);
    assert_eq!(module.as_int_array(module.attr(switch, "sizes").unwrap()).unwrap(), [1, 1]);
}

#[test]
fn a_described_call_leaves_its_private_callee_closed() {
    let text = r#"
        "tt.func"() <{function_type = () -> (), sym_name = "f", sym_visibility = "private"}> ({
            "tt.call"() <{callee = @f}> : () -> ()
            "tt.return"() : () -> ()
        }) : () -> ()"#;
    let module = Module::parse(text).unwrap();
    let (function, call) = (find(&module, "tt.func"), find(&module, "tt.call"));
    assert_eq!(module.control(call).call().unwrap().callee, Some(function));
    assert!(
        matches!(module.control(function), Control::Callable(own) if own.callers == Callers::Known)
    );
}

#[test]
fn a_hardware_module_is_a_graph_with_constants_of_its_own() {
    let text = r#""hw.module"() ({
        %a = "comb.add"(%a, %a) : (i8, i8) -> i8
        "sv.verbatim"() : () -> ()
        "sv.alias"() : () -> ()
        "sv.verbatim"() : () -> ()
        "hw.output"() : () -> ()
    }) : () -> ()"#;
    let mut module = Module::parse(text).unwrap();
    let sum = find(&module, "comb.add");
    assert_eq!(module.region_kind(module.parent_region(sum).unwrap()), RegionKind::Graph);
    assert_eq!(module.opaque_ops(), [("sv.verbatim", 2), ("sv.alias", 1)]);

    let seven = module.i64_attr(Type::I8, 7);
    let constant = module.create_constant(OpPoint::Before(sum), seven, Type::I8, sum).unwrap();
    assert_eq!(
        (module.op_name(constant), module.meaning(constant, 0)),
        ("hw.constant", byte(7).into())
    );
}

#[test]
fn a_description_replaces_a_built_in_one() {
    let description = "dialect = 'tt'\n[[op]]\nname = 'get_program_id'\nmeaning = 'within(0, 63)'";
    let module = read(description, r#""tt.get_program_id"() : () -> i8  "tt.dot"() : () -> i8"#);
    let expected = Bounds::signed(byte(0), byte(63));
    assert_eq!(module.meaning(find(&module, "tt.get_program_id"), 0), expected.into());
    assert_eq!(module.opaque_ops(), []);
}

#[test]
fn a_built_in_id_finds_the_sizes_of_a_launch_whose_operands_were_renamed() {
    let module = read(
        "dialect = 'gpu'\n[[op]]\nname = 'launch'\noperands = ['all*']",
        r#"%n = arith.constant 8 : index
           "gpu.launch"(%n, %n, %n, %n, %n, %n)
             <{operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0>}>
             ({ %id = gpu.thread_id x  gpu.terminator })
             : (index, index, index, index, index, index) -> ()"#,
    );
    let bounds = Bounds::signed(Int::zero(64), Int::from_i64(64, 7));
    assert_eq!(module.meaning(find(&module, "gpu.thread_id"), 0), bounds.into());
}

#[test]
fn a_keyword_with_a_dot_is_read_after_lines_that_lack_it() {
    let description = "dialect = 'toy'\n[[op]]\nname = 'op'\nattributes = ['n?: unit']
        format = '`now` attr-dict (`is.set` $n^)?'";
    for space in [" ", "\n"] {
        let text = format!("{}toy.op now{space}is.set\n", "toy.op now\n".repeat(4));
        let module = read(description, &text);
        let is_set = module.ops(module.body()).map(|op| module.attr(op, "n").is_some());
        assert_eq!(Vec::from_iter(is_set), [false, false, false, false, true]);
    }
}
