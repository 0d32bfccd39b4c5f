//! `--trace`.

use serde_json::Value;

use super::{COUNT, assert_snapshot, command, finish, output, run};

fn events(arguments: &[&str], text: &str) -> Vec<Value> {
    let run = run(&[&["analyze", "--trace=json"], arguments].concat(), text);
    run.stderr.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_trace_follows_a_loop_and_changes_no_result() {
    let traced = run(&["analyze", "--trace"], COUNT);
    assert_eq!(traced.stdout, output(&["analyze"], COUNT));
    assert_snapshot("trace-while", &traced.stderr);
}

#[test]
fn rust_log_selects_the_events() {
    let mut command = command(&["analyze", "--trace"]);
    let trace = finish(command.env("RUST_LOG", "regionflow::solver=debug"), COUNT).stderr;
    assert!(trace.contains("widened") && !trace.contains("changed"), "{trace}");
}

#[test]
fn a_trace_can_follow_one_value() {
    let events = events(&["--trace-value", "%i"], COUNT);
    assert!(events.iter().all(|event| event["value"] == "%i"));
    let last = events.last().unwrap();
    assert_eq!(
        (last["target"].as_str(), last["new"].as_str()),
        (Some("regionflow::solver"), Some("[0, 100]"))
    );
    assert_eq!(last["spans"][1]["function"], "@count");
}

#[test]
fn a_trace_can_follow_one_function() {
    let text = format!("{COUNT}{}", COUNT.replace("@count", "@other"));
    for flag in ["--trace-function", "--function"] {
        let events = events(&[flag, "other"], &text);
        assert!(events.len() > 10);
        assert!(events.iter().all(|event| event["spans"][1]["function"] == "@other"));
    }
}

#[test]
fn the_backward_and_dense_solvers_trace_in_the_same_spans() {
    let text = include_str!("../../inputs/drivers/while.mlir");
    for name in ["live-values", "live-sets", "last-write", "read-later"] {
        let events = events(&["--analysis", name], text);
        let is_in_loop = |event: &Value| {
            let spans = &event["spans"];
            spans[0]["analysis"] == name
                && spans[1]["function"] == "@arities"
                && spans[2]["head"] == "the block of %i"
                && event["old"] != event["new"]
        };
        assert!(events.iter().any(is_in_loop), "{name}");
    }
}
