//! Input at and past the limits gives a result or an error, on a test thread's small stack.

use regionflow_framework::{Constant, Int, Meaning, Program};
use regionflow_ir::limits::{MAX_NESTING, MAX_REGION_NESTING};
use regionflow_ir::{Module, PrintOptions};

fn refusal(text: &str) -> String {
    Module::parse(text).map(drop).unwrap_err().message().to_owned()
}

fn nest(open: &str, core: &str, close: &str, depth: u32) -> String {
    [&open.repeat(depth as usize), core, &close.repeat(depth as usize)].concat()
}

fn with_attribute(attribute: &str) -> String {
    format!("\"toy.op\"() {{a = {attribute}}} : () -> ()")
}

fn in_regions(core: &str, depth: u32) -> String {
    format!("func.func @f(%c: i1) {{ {} return }}", nest("scf.if %c {\n", core, "}\n", depth - 1))
}

fn assert_round_trip(text: &str) {
    let printed = Module::parse(text).unwrap().to_string();
    let mut generic = Vec::new();
    let options = PrintOptions { generic: true, locations: false, source_names: true };
    Module::parse(&printed).unwrap().print(&mut generic, &options).unwrap();
    assert!(Module::parse(std::str::from_utf8(&generic).unwrap()).unwrap().to_string() == printed);
}

/// Each thing that nests, as an attribute with `depth` levels.
fn nested_attributes(depth: u32) -> [String; 9] {
    [
        nest("[", "", "]", depth),
        nest("{a = ", "1", "}", depth),
        nest("tuple<", "i1", ">", depth),
        nest("(", "i1", ") -> i1", depth),
        nest("tensor<1xi1, ", "1", ">", depth / 2),
        format!("affine_map<(i) -> ({})>", nest("(", "i", ")", depth)),
        format!("affine_map<(i) -> (i{})>", " + i".repeat(depth as usize)),
        format!("loc({})", nest("\"f\"(", "unknown", ")", depth)),
        format!(
            "dense<{}> : tensor<{}i8>",
            nest("[", "1, 2", "]", depth),
            "1x".repeat(depth as usize - 1) + "2x"
        ),
    ]
}

#[test]
fn regions_nest_up_to_the_limit() {
    assert_round_trip(&in_regions("", MAX_REGION_NESTING - 1));
    let expected = format!("regions nest deeper than the limit of {MAX_REGION_NESTING}");
    assert_eq!(refusal(&in_regions("", 100_000)), expected);
    assert_eq!(refusal(&nest("\"toy.op\"() ({", "", "}) : () -> ()", 100_000)), expected);
}

#[test]
fn attributes_nest_up_to_the_limit_inside_many_regions() {
    for attribute in nested_attributes(MAX_NESTING - 4) {
        assert_round_trip(&in_regions(&with_attribute(&attribute), 126));
    }
    for attribute in nested_attributes(100_000) {
        assert_eq!(
            refusal(&with_attribute(&attribute)),
            format!("nesting is deeper than the limit of {MAX_NESTING}")
        );
    }
}

#[test]
fn a_dialects_text_may_nest_without_limit() {
    assert_round_trip(&with_attribute(&format!("#toy.deep{}", nest("<(", "", ")>", 100_000))));
}

#[test]
fn aliases_cannot_stand_for_something_vast() {
    let chain = |count: usize, next: fn(usize) -> String| {
        let aliases: String =
            (0..count).map(|index| format!("#a{} = {}\n", index + 1, next(index))).collect();
        format!("#a0 = loc(unknown)\n{aliases}{}", with_attribute(&format!("#a{count}")))
    };
    assert!(
        refusal(&chain(40, |last| format!("[#a{last}, #a{last}]")))
            .contains("has more than the limit")
    );
    assert!(
        refusal(&chain(1000, |last| format!("[#a{last}]"))).contains("nests deeper than the limit")
    );
    // Nothing expands these, and compilers do print long chains of them.
    assert_round_trip(&chain(20_000, |last| format!("loc(fused[#a{last}, #a{last}])")));
    assert_round_trip(&chain(20_000, |last| format!("#toy.pair<#a{last}, #a{last}>")));
}

#[test]
fn wide_types_are_read_and_wide_constants_are_refused() {
    assert_round_trip("func.func @f(%x: i16777215) { %y = arith.muli %x, %x : i16777215 return }");
    assert_eq!(refusal(&with_attribute("i16777216")), "integer types are limited to 16777215 bits");
    assert_eq!(
        refusal("%x = arith.constant -1 : i16777215"),
        "constants are limited to 16384 bits"
    );
    assert_eq!(
        refusal(&with_attribute(&"9".repeat(1 << 20))),
        "this number is out of range for i64"
    );
}

#[test]
fn a_vast_splat_is_one_number() {
    for elements in ["7", "\"0x07\""] {
        let text = format!("%x = arith.constant dense<{elements}> : tensor<1000000x1000000xi8>");
        assert_round_trip(&text);
        let module = Module::parse(&text).unwrap();
        let meaning = module.meaning(module.first_op(module.body()).unwrap(), 0);
        assert_eq!(meaning, Meaning::Constant(Constant::Int(Int::from_u64(8, 7))));
    }
}

#[test]
fn a_count_in_the_text_allocates_nothing() {
    assert_eq!(
        refusal("%a:4000000000 = \"toy.op\"() : () -> i1"),
        "a name stands for 1 to 16777216 results"
    );
    assert_eq!(
        refusal("%a:16000000 = \"toy.op\"() : () -> i1"),
        "'toy.op' op has 1 result, but 16000000 named"
    );
}
