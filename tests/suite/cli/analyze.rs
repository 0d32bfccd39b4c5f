//! The reports of `analyze`.

use serde_json::{Value, json};

use super::{COUNT, assert_snapshot, command, failure, finish, output, run};

const TWO_FUNCTIONS: &str = "
func.func private @callee(%x: i8) -> i8 { return %x : i8 }
func.func @caller() -> i8 {
  %seven = arith.constant 7 : i8
  %r = func.call @callee(%seven) : (i8) -> i8
  return %r : i8
}";

const HOSTILE: &str = "func.func @\"f\\1B[31m\\22&amp;\"() {
  %x = \"a.b\"() {s = #a.raw<\"\u{1b}[2J\\\\N</script>\">} : () -> i8
  return
}";

fn json_of(arguments: &[&str], text: &str) -> Value {
    serde_json::from_str(&output(&[&["analyze", "--format", "json"], arguments].concat(), text))
        .unwrap()
}

fn named<'a>(report: &'a Value, list: &str, name: &str) -> &'a Value {
    report[list].as_array().unwrap().iter().find(|each| each["name"] == name).unwrap()
}

#[test]
fn text_gives_facts_and_marks_unreachable_code() {
    assert_snapshot("analyze-text", &output(&["analyze"], COUNT));
}

#[test]
fn the_flow_graph_is_that_of_the_chosen_function_and_a_forward_analysis() {
    let flags = ["analyze", "--format", "flow-graph", "--function", "callee"];
    assert_snapshot("analyze-flow-graph", &output(&flags, TWO_FUNCTIONS));
    let backward = [&flags[..], &["--analysis", "live-values"]].concat();
    assert!(failure(2, &backward, TWO_FUNCTIONS).contains("'live-values' has no flow graph"));
    assert!(!output(&flags[..3], HOSTILE).contains('\u{1b}'));
}

#[test]
fn several_analyses_are_told_apart() {
    let arguments = ["analyze", "--analysis", "constants,live-values"];
    assert_snapshot("analyze-several", &output(&arguments, TWO_FUNCTIONS));
}

#[test]
fn the_default_analysis_knows_constants_of_any_type() {
    let text = "func.func @f() {
      %half = arith.constant 0.5 : f32
      %one = arith.addf %half, %half : f32
      return
    }";
    assert!(output(&["analyze"], text).contains("// %one: 1.0"));
}

#[test]
fn one_function_is_shown_with_facts_from_the_whole_file() {
    let shown = output(&["analyze", "--function", "@callee"], TWO_FUNCTIONS);
    assert!(shown.contains("%x: 7") && !shown.contains("@caller"), "{shown}");
    let alone = output(&["analyze", "--function", "callee", "--ignore-calls"], TWO_FUNCTIONS);
    assert!(alone.contains("%x: unknown"), "{alone}");
    assert!(failure(2, &["analyze", "--function", "nope"], TWO_FUNCTIONS).contains("@caller"));
}

#[test]
fn the_width_of_index_can_be_given() {
    let text = "func.func @f(%x: index) { %y = arith.index_cast %x : index to i64  return }";
    assert!(output(&["analyze"], text).contains("%y: unknown"));
    let narrow = output(&["analyze", "--index-bitwidth", "32"], text);
    assert!(narrow.contains("%y: [-2147483648, 2147483647]"), "{narrow}");
}

#[test]
fn colour_is_for_terminals_that_want_it() {
    let with = |variables: &[&str]| {
        let variables = variables.iter().map(|&name| (name, "1"));
        finish(command(&["analyze"]).envs(variables), COUNT).stdout.contains('\u{1b}')
    };
    assert!(with(&["CLICOLOR_FORCE"]));
    assert!(!with(&[]) && !with(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn json_follows_its_schema() {
    let report = json_of(&[], COUNT);
    assert_eq!((&report["schema"], &report["version"]), (&json!("regionflow-facts"), &json!(1)));
    let j = named(&report, "values", "%j");
    assert_eq!(
        (&j["function"], &j["line"], &j["type"]),
        (&json!("count"), &json!(10), &json!("i32"))
    );
    let fact = &j["facts"]["values"];
    assert_eq!((&fact["smin"], &fact["smax"]), (&json!("0"), &json!("99")));
    let print = named(&report, "ops", "vector.print");
    assert_eq!((&print["reachable"], &print["operands"][0]["value"]), (&json!(false), &j["id"]));

    let small = json_of(&["--function", "callee"], TWO_FUNCTIONS);
    assert_snapshot("analyze-json", &serde_json::to_string_pretty(&small).unwrap());
}

#[test]
fn json_gives_the_place_in_the_authors_file() {
    let text = r#"func.func @f(%x: i8 loc("x"("k.py":1:7))) {
      %y = arith.addi %x, %x : i8 loc(callsite("library.py":90:3 at "k.py":2:5))
      return
    } loc("k.py":1:1)"#;
    let report = json_of(&[], text);
    let place = |list, name| {
        let source = &named(&report, list, name)["source"];
        json!([source["file"], source["line"], source["column"]])
    };
    assert_eq!(place("values", "%x"), json!(["k.py", 1, 7]));
    assert_eq!(place("values", "%y"), json!(["k.py", 2, 5]));
    assert_eq!(place("ops", "arith.addi"), json!(["k.py", 2, 5]));
    assert_eq!(named(&report, "ops", "func.return")["source"], Value::Null);
    assert_eq!(named(&report, "values", "%y")["line"], 2);
}

#[test]
fn json_lists_the_assumptions_in_force() {
    let text = "func.func @f(%n: i32) { return }";
    assert_eq!(json_of(&[], text)["assumptions"], json!([]));
    assert_eq!(json_of(&["--assume", "%n <= 9"], text)["assumptions"], json!(["%n <= 9"]));
}

#[test]
fn a_large_dense_state_is_listed_by_what_changed_but_is_whole_in_json() {
    let each = |line: &str| String::from_iter((0..20).map(|n| line.replace('N', &n.to_string())));
    let text = format!(
        "func.func @f(%x: i8, %c: i1) {{\n{}{}{}return\n}}",
        each("%mN = memref.alloca() : memref<i8>\n"),
        each("scf.if %c { memref.store %x, %mN[] : memref<i8> }\n"),
        each("%vN = memref.load %mN[] : memref<i8>\n"),
    );
    let notes = |analysis, code| {
        let report = output(&["analyze", "--analysis", analysis], &text);
        let lines = report.lines().filter(|line| line.contains(code));
        Vec::from_iter(lines.map(|line| line.split_once("  // ").unwrap().1.to_owned()))
    };
    assert_eq!(notes("last-write", "%x, %m9[")[0], "after: {…, %m9: memref.store(%x, %m9)}");
    assert_eq!(
        notes("last-write", "scf.if")[9],
        "after: {…, %m9: %m9 = memref.alloca() or memref.store(%x, %m9)}, start: {…}"
    );
    assert_eq!(notes("read-later", "%v9 =")[0], "after: {…, -%m9}");
    let live = notes("live-sets", "scf.if");
    assert!(live[0].starts_with("in {%x, %c, %m0, %m1, "), "{}", live[0]);
    assert_eq!(live[18..], ["in {…}, out {…}", "in {…, -%c}, out {…, -%x}"]);
    let json = json_of(&["--analysis", "last-write,read-later,live-sets"], &text);
    let stored = named(&json, "ops", "memref.store")["notes"]["last-write"].as_str().unwrap();
    assert!(stored.contains("%m19: ") && !json.to_string().contains('…'));
}

#[test]
fn json_and_dot_give_changes_once_whole_states_outgrow_the_input() {
    let each =
        |line: &str| String::from_iter((0..300).map(|n| line.replace('N', &format!("{n:032}"))));
    let text = format!(
        "func.func @f(%x: i8, %c: i1) {{\n{}{}{}return\n}}",
        each("%mN = memref.alloca() : memref<i8>\n"),
        each("scf.if %c { memref.store %x, %mN[] : memref<i8> }\n"),
        each("%vN = memref.load %mN[] : memref<i8>\n"),
    );
    let flags = ["--analysis", "last-write,read-later,live-sets"];
    let abridged = run(&[&["analyze", "--format", "json"][..], &flags].concat(), &text);
    assert!(abridged.stderr.contains("--whole-states gives version 1"), "{}", abridged.stderr);
    let json: serde_json::Value = serde_json::from_str(&abridged.stdout).unwrap();
    assert_eq!(json["version"], 2);
    let first = format!("%m{:032}", 0);
    assert_eq!(
        named(&json, "ops", "memref.store")["notes"]["last-write"],
        format!("after: {{…, {first}: memref.store(%x, {first})}}")
    );
    assert_eq!(json["blocks"][9]["notes"]["live-sets"], "in {…}, out {…}");
    assert!(json.to_string().len() < 20 * text.len());

    let whole = json_of(&["--analysis", "live-sets", "--whole-states"], &text);
    assert!(whole["version"] == 1 && !whole.to_string().contains('…'));
    let graph = output(&["analyze", "--analysis", "live-sets", "--format", "dot"], &text);
    assert!(graph.contains("in {%x, ") && graph.contains("in {…}, out {…}"));
}

/// Twenty buffers that are live across `middle`.
fn among_many_buffers(middle: &str) -> String {
    let each = |line: &str| String::from_iter((0..20).map(|n| line.replace('N', &n.to_string())));
    format!(
        "func.func @f(%x: i8, %c: i1, %t: tensor<4x4xi8>) {{\n{}{middle}\n{}return\n}}",
        each("%mN = memref.alloca() : memref<i8>\n"),
        each("%vN = memref.load %mN[] : memref<i8>\n"),
    )
}

#[test]
fn a_live_set_is_not_listed_as_a_change_from_a_block_that_the_syntax_hides() {
    let text = among_many_buffers(
        &"scf.if %c { memref.store %x, %m0[] : memref<i8> }
        %p = linalg.matmul ins(%t, %t : T, T) outs(%t : T) -> T
        scf.if %c { memref.store %x, %m1[] : memref<i8> }"
            .replace('T', "tensor<4x4xi8>"),
    );
    let report = output(&["analyze", "--analysis", "live-sets"], &text);
    assert!(report.contains("scf.if %c {  // in {…, -%c, -%t}, out {…, -%x}"), "{report}");
    let graph = output(&["analyze", "--analysis", "live-sets", "--format", "dot"], &text);
    assert!(graph.contains("in {%x, %m0, ") && !graph.contains("in {…"), "{graph}");
}

#[test]
fn explain_spells_out_a_large_state_where_paths_join() {
    let text = among_many_buffers("scf.if %c { memref.store %x, %m0[] : memref<i8> }");
    let said = output(&["explain", "--analysis", "last-write", "--at", "43"], &text);
    assert!(said.starts_with("the state is {%m0: %m0 = memref.alloca() or memref.store"), "{said}");
}

#[test]
fn json_keeps_big_integers_exact() {
    let big = "170141183460469231731687303715884105727";
    let report = json_of(&[], &format!("%big = arith.constant {big} : i128"));
    assert_eq!(named(&report, "values", "%big")["facts"]["values"]["umax"], big);
}

#[test]
fn dot_draws_regions_and_dashes_dead_edges() {
    assert_snapshot("analyze-dot", &output(&["analyze", "--format", "dot"], COUNT));
}

#[test]
fn text_from_the_input_stays_text() {
    for format in ["text", "json", "dot", "html"] {
        let report = output(&["analyze", "--format", format], HOSTILE);
        assert!(!report.contains('\u{1b}'), "{format}");
    }
    assert_eq!(json_of(&[], HOSTILE)["ops"][1]["function"], "f\u{1b}[31m\"&amp;");
    let dot = output(&["analyze", "--format", "dot"], HOSTILE);
    assert!(dot.contains(r"\\\\N</script>") && dot.contains("&amp;amp;"), "{dot}");
    let ends = |text| output(&["analyze", "--format", "html"], text).matches("</script>").count();
    assert_eq!(ends(HOSTILE), ends(COUNT));
    for arguments in [&["explain", "--value", "x", "--trace"][..], &["analyze", "--function", "g"]]
    {
        let run = run(arguments, HOSTILE);
        assert!(run.stderr.contains("[31m"), "{}", run.stderr);
        assert!(!(run.stdout + &run.stderr).contains('\u{1b}'));
    }
}

#[test]
fn statistics_go_to_standard_error() {
    let text = format!("{COUNT} \"a.rare\"() : () -> () {}", "\"a.common\"() : () -> ()".repeat(2));
    let run = run(&["analyze", "--stats"], &text);
    assert_eq!(run.stdout, output(&["analyze"], &text));
    let parts =
        ["visits", "widenings", "scf.while at line 6 in @count", "2  a.common", "1  a.rare"];
    let phases = ["ms  read", "ms  verify", "ms  solve values", "ms  print"];
    let places: Vec<_> = parts.iter().chain(&phases).map(|part| run.stderr.find(part)).collect();
    assert!(places[0].is_some() && places.is_sorted(), "{}", run.stderr);
}

#[test]
fn a_page_gives_its_statistics_and_warnings_once() {
    for analysis in ["values", "memory-ssa"] {
        let flags = ["--format", "html", "--analysis", analysis, "--stats", "--budget", "0"];
        let said = run(&[&["analyze"][..], &flags].concat(), COUNT).stderr;
        for part in ["warning: Values", "values: ", "opaque ops:"] {
            assert_eq!(said.matches(part).count(), 1, "{said}");
        }
    }
}

#[test]
fn values_are_solved_once_and_only_if_needed() {
    let steps = |analyses| {
        let trace = run(&["analyze", "--trace", "--analysis", analyses], COUNT).stderr;
        trace.lines().filter(|line| line.contains("analysis=\"Values\"")).count()
    };
    assert!(steps("values") > 0);
    assert_eq!(steps("live-values,values,live-sets,last-write,read-later"), steps("values"));
    assert_eq!(steps("memory-ssa"), 0);
}

#[test]
fn a_spent_budget_is_a_warning_and_leaves_facts_unknown() {
    let run = run(&["analyze", "--budget", "0"], COUNT);
    assert!(run.stderr.starts_with("warning: Values ran out of steps"), "{}", run.stderr);
    assert!(run.stdout.contains("%j: unknown") && !run.stdout.contains("unreachable"));
}

#[test]
fn a_name_cannot_reverse_the_text_of_a_flow_graph() {
    let text = r#"func.func @"a\1B[2J\E2\80\AEb"() { return }"#;
    let report = output(&["analyze", "--format", "flow-graph"], text);
    assert!(report.contains(r"@a\u{1b}[2J\u{202e}b"), "{report}");
}

#[test]
fn an_assumption_holds_of_a_load_whose_content_is_known() {
    let text = "func.func @f(%p: memref<i32>, %x: i32) {
      memref.store %x, %p[] : memref<i32>
      %n = memref.load %p[] : memref<i32>
      %twice = arith.addi %n, %n : i32
      return
    }";
    assert!(output(&["analyze", "--assume", "%n == 4"], text).contains("%twice: 8"));
}
