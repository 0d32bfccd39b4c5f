//! Dumps of the IR around passes, and the advice on what cannot be read.

use super::{failure, output, run};

const DUMP: &str = "\
// -----// IR Dump After CSE (cse) //----- //
func.func private @twice(%x: i8) -> i8 {
  %table = memref.get_global @table : memref<4xi8>
  %y = call @other(%x) : (i8) -> i8
  %two = arith.constant 2 : i8
  %z = arith.muli %y, %two : i8
  return %z : i8
}

// -----// IR Dump After SymbolDCE (symbol-dce) //----- //
#map = affine_map<(d0) -> (d0 + 1)>
module {
  func.func private @unused(%i: index) -> index {
    %z = affine.apply #map(%i)
    return %z : index
  }
}

#map = affine_map<(d0) -> (d0 + 1)>
module {
  func.func @result(%i: index) -> index {
    %z = affine.apply #map(%i)
    return %z : index
  }
}
";

#[test]
fn each_part_keeps_its_title() {
    let text = output(&["analyze"], DUMP);
    assert!(text.starts_with("// -----// IR Dump After CSE (cse) //----- //\nfunc.func"), "{text}");
    assert!(text.contains("// -----// IR Dump After SymbolDCE (symbol-dce) //----- //\n#map"));

    let json = output(&["analyze", "--format", "json"], DUMP);
    let titles = json.lines().map(|line| {
        serde_json::from_str::<serde_json::Value>(line).unwrap()["part"].as_str().map(String::from)
    });
    let expected = [Some("After CSE (cse)"), Some("After SymbolDCE (symbol-dce)"), None];
    assert_eq!(titles.collect::<Vec<_>>(), expected.map(|title| title.map(String::from)));

    for format in ["dot", "html"] {
        let report = output(&["analyze", "--format", format, "--part", "1"], DUMP);
        assert!(report.contains("After CSE (cse)"), "{format}");
    }
    assert!(output(&["explain", "--value", "%two"], DUMP).starts_with("After CSE (cse)\n"));
    assert!(failure(2, &["explain", "--value", "%z"], DUMP).contains("After CSE (cse)"));
}

#[test]
fn a_check_and_a_flow_graph_name_their_part() {
    let part = |title| {
        format!(
            "// -----// IR Dump {title} //----- //
            func.func @f(%x: i8) {{ %y = arith.divui %x, %x : i8 return }}\n"
        )
    };
    let titles = ["Before CSE (cse)", "After CSE (cse)"];
    let dump = titles.map(part).concat();
    let graphs = output(&["analyze", "--format", "flow-graph"], &dump);
    for title in titles {
        for format in ["text", "sarif"] {
            let report = output(&["check", "--format", format], &dump);
            assert!(report.contains(&format!("{title}: arith.divui may be undefined")), "{report}");
        }
        assert!(graphs.contains(&format!("{title} //----- //\nflow graph of @f")), "{graphs}");
    }
}

#[test]
fn a_title_sends_no_control_character_to_the_terminal() {
    let dump = "// -----// IR Dump After \u{1b}[31mCSE //----- //
        func.func @f(%x: i8) { %y = arith.divui %x, %x : i8 return }";
    let formats = ["text", "json", "dot", "html", "flow-graph"];
    let reports = formats.map(|format| output(&["analyze", "--format", format], dump));
    let others = [&["check"][..], &["opt"], &["explain", "--value", "%y"]];
    for report in reports.into_iter().chain(others.map(|command| output(command, dump))) {
        assert!(report.contains("[31mCSE") && !report.contains('\u{1b}'), "{report}");
    }
}

#[test]
fn a_private_function_alone_has_callers_that_the_dump_left_out() {
    assert!(!output(&["analyze", "--part", "(cse)"], DUMP).contains("unreachable"));
    assert!(output(&["analyze", "--part", "symbol-dce"], DUMP).contains("unreachable"));
    let optimised = output(&["opt", "--part", "1", "--sccp", "--remove-dead-values"], DUMP);
    assert!(optimised.contains("@twice(%arg0: i8) -> i8"), "{optimised}");
}

#[test]
fn a_printed_dump_is_a_dump() {
    let printed = output(&["opt"], DUMP);
    assert_eq!(output(&["opt"], &printed), printed);
    assert_eq!(output(&["opt"], &DUMP.replace('\n', "\r\n")), printed);
    let split = output(&["opt", "--split-input-file"], DUMP);
    assert_eq!(split.replace("// -----\n", "\n"), printed);
}

#[test]
fn only_an_excerpt_may_name_what_is_missing() {
    let call = "func.func @f() {\n  call @g() : () -> ()\n  return\n}";
    assert!(failure(1, &["opt"], call).contains("not a function here"));
    let whole = format!("// -----// IR Dump After CSE (cse) //----- //\nmodule {{\n{call}\n}}");
    assert!(failure(1, &["opt"], &whole).contains("not a function here"));
}

#[test]
fn parts_are_chosen_by_number_or_title() {
    assert!(failure(2, &["analyze", "--format", "html"], DUMP).contains("--part"));
    let none = failure(2, &["analyze", "--part", "inline"], DUMP);
    assert!(none.contains("2: After SymbolDCE (symbol-dce)"), "{none}");
    assert!(output(&["opt", "--part", "3"], DUMP).contains("@result"));
    assert_eq!(output(&["opt", "--part", "1-2"], DUMP), output(&["opt", "--part", "After"], DUMP));
    failure(2, &["opt", "--part", "1"], "module {}");
}

#[test]
fn warnings_before_a_dump_are_skipped_but_ir_is_not() {
    for warning in
        ["/lib/knobs.py:5: UserWarning: x\n  warn(x)", "in.mlir:1:2: warning: x", "Note x"]
    {
        assert_eq!(output(&["opt"], &format!("{warning}\n{DUMP}")), output(&["opt"], DUMP));
    }
    let header = "// -----// IR Dump After CSE (cse) //----- //";
    for first in
        ["func.func private @kept()", "// A comment.\nmodule @kept {}", "\"my.kept\"() : () -> ()"]
    {
        assert!(output(&["opt"], &format!("{first}\n{header}\nmodule {{}}")).contains("kept"));
    }
}

#[test]
fn a_split_marker_divides_a_part_too() {
    let header = "// -----// IR Dump After CSE (cse) //----- //";
    let text = format!("{header}\nfunc.func private @f()\n// -----\nfunc.func private @f()\n");
    let once = output(&["opt", "--split-input-file"], &text);
    assert_eq!((once.matches("@f").count(), once.matches("// -----\n").count()), (2, 1), "{once}");
    assert_eq!(output(&["opt", "--split-input-file"], &once), once);
}

#[test]
fn an_error_that_a_dump_repeats_is_given_once() {
    let part = |op| format!("// -----// IR Dump After CSE (cse) //----- //\nmodule {{ {op} }}\n");
    let dump = ["", "my.op", "my.op"].map(part).concat();
    let message = failure(1, &["opt"], &dump);
    assert_eq!(message.matches("error:").count(), 1, "{message}");
    assert!(
        message.contains("2 of the dump's 3 parts cannot be read, from part 2 on"),
        "{message}"
    );
    output(&["opt", "--part", "1"], &dump);
}

#[test]
fn advice_names_the_tools_of_the_producer() {
    for (op, tool) in [
        ("flow.dispatch", "iree-opt --mlir-print-op-generic"),
        ("sdy.mesh", "get_asm(print_generic_op_form=True)"),
        ("nvws.aref.get", "triton._C.libtriton"),
        ("tosa.abs", "mlir-opt --allow-unregistered-dialect"),
    ] {
        let advice = failure(1, &["opt"], op);
        assert!(advice.contains(tool) && advice.contains("import-dialect"), "{advice}");
    }
    for (bytes, tool) in [
        (&b"ML\xefR\x0dStableHLO_v1.9.0\0"[..], "deserialize_portable_artifact"),
        (b"ML\xefR\x0dMLIR\0builtin\0stablehlo\0", "ir.Module.parse"),
        (b"ML\xefR\x0dMLIR\0builtin\0util\0", "iree-opt"),
    ] {
        let advice = run(&["opt"], bytes).stderr;
        assert!(advice.contains(tool) && advice.contains("import-dialect"), "{advice}");
    }
}
