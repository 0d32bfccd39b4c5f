//! The errors for a mistake in a description, and for an op that does not fit its own.

use regionflow_ir::define::{Dialect, Dialects};
use regionflow_ir::{Module, Result, SourceFile};

use crate::assert_snapshot;

fn load(text: &str) -> Result<Dialect> {
    Dialect::from_toml(&SourceFile::new("toy.toml", text))
}

fn entry(keys: &str) -> String {
    format!("dialect = 'toy'\n[[op]]\nname = 'op'\n{keys}\n")
}

#[test]
fn a_mistake_in_the_file_is_shown_in_place() {
    let files = [
        "",
        "dialect = ",
        "dialect = 'a.b'",
        "dialect = 'toy'\n[[op]]\neffects = []",
        "dialect = 'toy'\n[[op]]\nname = 'toy.op'",
    ];
    let too_deep = format!("meaning = '{}1{}'", "abs(".repeat(40), ")".repeat(40));
    let entries = [
        "efects = []",
        "traits = ['pure']",
        "operands = 'x'",
        "operands = ['x', 'x']",
        "operands = ['result']",
        "operands = ['x+']",
        "regions = ['a*', 'b?']",
        "effects = ['reed']",
        "effects = ['load']",
        "operands = ['x']\neffects = ['store(x)']",
        "operands = ['x']\nmeaning = 'add(x, y)'",
        "operands = ['x']\nmeaning = 'add_s(x, x)'",
        "operands = ['x']\nmeaning = 'sub(x)'",
        "operands = ['x']\nmeaning = '''\n  select(x,\n    1 2)'''",
        "meaning = '12x'",
        "meaning = 'position'",
        "meaning = 'match($kind, 0 1)'",
        &too_deep,
        "constant = 'value'\nmeaning = '1'",
        "control = 'yields'\nedges = []",
        "regions = ['body']\nedges = [{ to = 'bdy' }]",
        "regions = ['body']\nedges = [{ to = 'body', when = 'enters' }]",
        "regions = ['body']\nedges = [{ to = 'body', inputs = ['arguments'] }]",
        "regions = ['body']\nexits.body.edges = []",
        "operands = ['x']\nregions = ['body']\nedges = []\nexits.body.edges = [{ to = 'after', inputs = ['x'] }]",
        "parts = { x = 'sizes' }",
        "[[op]]\nname = 'op'",
        "if = 'has($a)'\n[[op]]\nname = 'op'\ncontrol = 'yields'",
    ];
    let texts = files.map(str::to_owned).into_iter().chain(entries.map(entry));
    let errors: Vec<_> = texts.map(|text| load(&text).err().expect(&text).to_string()).collect();
    assert_snapshot("dialects", "mistakes-in-files", &errors.join("\n\n"));
}

#[test]
fn an_op_that_does_not_fit_is_shown_with_its_description() {
    const LOOP: &str = "operands = ['n']\nregions = ['body']\n\
        loop = { lower = '0', upper = 'n', step = '1', counting = 'signed' }\n\
        edges = [{ to = 'body', inputs = ['produced'], when = 'enters' }, { to = 'after', when = 'skips' }]\n\
        exits.body = { operands = [], edges = [{ to = 'after', when = 'ends' }] }\n\
        [[op]]\nname = 'yield'\ncontrol = 'yields'";
    let cases = [
        ("operands = ['x', 'y']", "(%a) : (i8) -> ()"),
        ("operands = ['x*', 'y*']", "(%a, %a) : (i8, i8) -> ()"),
        ("operands = ['x', 'y?']", "(%a) {operandSegmentSizes = array<i32: 0, 1>} : (i8) -> ()"),
        ("regions = ['body']", "() : () -> ()"),
        ("edges = [{ to = 'after' }]", "() ({}) : () -> ()"),
        ("meaning = 'add(operands)'", "(%a, %b) : (i8, i16) -> i8"),
        ("meaning = 'operands[1]'", "(%a) : (i8) -> i8"),
        ("meaning = 'abs(operands)'", "(%a, %a) : (i8, i8) -> i8"),
        ("meaning = '1'", "() : () -> ()"),
        ("meaning = 'within(0, $limit)'", "() : () -> i8"),
        ("meaning = '$limit'", "() {limit = \"ten\"} : () -> i8"),
        ("meaning = '$limits[2]'", "() {limits = array<i8: 1, 2>} : () -> i8"),
        ("constant = 'value'", "(%a) {value = 1 : i8} : (i8) -> i8"),
        ("effects = ['load(operands)']", "(%a) : (i8) -> ()"),
        ("function = { type = 'signature' }", "() ({}) {signature = i8} : () -> ()"),
        ("edges = [{ to = 'after', when = 'operands' }]", "(%a) : (i8) -> ()"),
        ("edges = [{ to = 'after', inputs = ['operands'] }]", "(%a) : (i8) -> (i8, i8)"),
        ("edges = [{ to = 'after', inputs = ['operands'] }]", "(%a) : (i8) -> i16"),
        (LOOP, "(%a) ({ \"toy.yield\"() : () -> () }) : (i8) -> ()"),
        (LOOP, "(%a) ({ ^body(%i: i8): \"toy.yield\"(%i) : (i8) -> () }) : (i8) -> ()"),
    ];
    let errors = cases.map(|(keys, op)| {
        let mut dialects = Dialects::builtin();
        dialects.add(load(&entry(keys)).unwrap());
        let text = format!("%a, %b = \"some.source\"() : () -> (i8, i16)\n\"toy.op\"{op}");
        Module::read(&SourceFile::new("toy.mlir", text), &dialects).expect_err(op).to_string()
    });
    assert_snapshot("dialects", "ops-that-do-not-fit", &errors.join("\n\n"));
}

#[test]
fn a_malformed_llvm_op_is_refused() {
    let ops = [
        r#""llvm.add"(%a) : (i8) -> i8"#,
        r#""llvm.icmp"(%a, %a) <{predicate = 10}> : (i8, i8) -> i1"#,
        r#""llvm.br"() : () -> ()"#,
        r#""llvm.cond_br"(%a)[^b, ^b] : (i8) -> ()"#,
        r#""llvm.switch"(%a)[^b, ^b] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()"#,
        r#""llvm.switch"(%a)[^b, ^b] <{case_values = dense<1> : vector<1xi8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()"#,
        r#""llvm.return"(%a) : (i8) -> ()"#,
    ];
    let errors = ops.map(|op| {
        let function = r#""llvm.func"() <{function_type = !llvm.func<void (i8)>, sym_name = "f"}>"#;
        let text = format!(
            "{function} ({{ ^a(%a: i8):\n{op}\n^b: \"llvm.return\"() : () -> () }}) : () -> ()"
        );
        Module::parse(&text).expect_err(op).message().to_owned()
    });
    assert_snapshot("dialects", "malformed-llvm", &errors.join("\n"));
}
