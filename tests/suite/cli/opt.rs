//! The flags that `opt` shares with mlir-opt.

use super::{COUNT, failure, output};

#[test]
fn flags_take_one_dash_or_two() {
    let two = ["opt", "--sccp", "--mlir-print-op-generic", "--allow-unregistered-dialect"];
    let one = ["opt", "-sccp", "-mlir-print-op-generic", "-allow-unregistered-dialect", "--o=-"];
    assert_eq!(output(&one, COUNT), output(&two, COUNT));
    assert!(output(&one, COUNT).contains("\"scf.while\""));
}

#[test]
fn passes_run_in_the_order_given() {
    let (ranges, canonicalize) = ("--int-range-optimizations", "--canonicalize");
    let staged = |first, second| output(&["opt", second], &output(&["opt", first], COUNT));
    assert_eq!(output(&["opt", ranges, canonicalize], COUNT), staged(ranges, canonicalize));
    assert_eq!(output(&["opt", canonicalize, ranges], COUNT), staged(canonicalize, ranges));
    assert!(!staged(ranges, canonicalize).contains("vector.print"));

    let pipeline =
        "--pass-pipeline=builtin.module(func.func(int-range-optimizations),canonicalize)";
    assert_eq!(output(&["opt", pipeline], COUNT), staged(ranges, canonicalize));
}

#[test]
fn an_unknown_pass_lists_the_known_ones() {
    for flag in ["--inline", "-inline", "--pass-pipeline=builtin.module(inline)"] {
        let message = failure(2, &["opt", flag], COUNT);
        assert!(message.contains("inline") && message.contains("sccp"), "{message}");
    }
}

#[test]
fn split_input_is_printed_in_parts_or_not_at_all() {
    let twice = format!("{COUNT}// -----\n{COUNT}");
    let once = output(&["opt"], COUNT);
    assert_eq!(output(&["opt", "--split-input-file"], &twice), format!("{once}// -----\n{once}"));

    let broken = format!("bad\n// -----\n{COUNT}// -----\nworse\n");
    let message = failure(1, &["opt", "--split-input-file"], &broken);
    assert!(message.contains("<stdin>:1:1:") && message.contains("<stdin>:23:1:"), "{message}");
}

#[test]
fn locations_are_printed_on_request() {
    let text = "func.func @f() { return loc(\"a.c\":3:4) }";
    assert!(output(&["opt", "--mlir-print-debuginfo"], text).contains("\"a.c\":3:4"));
    assert!(!output(&["opt"], text).contains("a.c"));
}

#[test]
fn output_is_the_same_at_any_thread_count() {
    let function = |number| COUNT.replace("@count", &format!("@count{number}"));
    let text: String = (0..1000).map(function).collect();
    let opt = ["opt", "--sccp", "--int-range-optimizations", "--canonicalize"];
    for arguments in [&opt[..], &["analyze"], &["analyze", "--format", "json"]] {
        let on = |threads| output(&[arguments, &["--threads", threads]].concat(), &text);
        let alone = on("1");
        assert!(on("2") == alone && on("7") == alone, "{arguments:?}");
    }
}
