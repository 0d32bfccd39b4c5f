//! What `--stats` prints.

use std::cmp::Reverse;
use std::fmt::Write;
use std::time::Duration;

use regionflow_framework::Findings;
use regionflow_ir::Module;

use super::report::loop_name;

const LOOPS_SHOWN: usize = 5;

pub fn times(phases: &[(String, Duration)]) -> String {
    let total = ("total".to_owned(), phases.iter().map(|(_, time)| *time).sum());
    let mut text = "time for each phase:\n".to_owned();
    for (phase, time) in phases.iter().chain([&total]) {
        let _ = writeln!(text, "{:10.1} ms  {phase}", time.as_secs_f64() * 1e3);
    }
    text
}

/// The solver's work for one analysis, with the loops that it went round most often.
pub fn work(module: &Module, name: &str, findings: &dyn Findings) -> String {
    let Some(work) = findings.statistics() else { return String::new() };
    let mut text = format!(
        "{name}: {} equations, {} visits, {} widenings\n",
        work.equations, work.visits, work.widenings
    );
    let mut loops = findings.loops();
    loops.retain(|each| each.passes > 0 && each.head.is_some());
    loops.sort_by_key(|each| Reverse(each.passes));
    if !loops.is_empty() {
        text += "most visited loops:\n";
    }
    for each in loops.iter().take(LOOPS_SHOWN) {
        let _ = writeln!(text, "{:10} passes  {}", each.passes, loop_name(module, each, None));
    }
    text
}

/// The ops that no description covers, most frequent first.
pub fn opaque_ops(module: &Module) -> String {
    let ops = module.opaque_ops();
    let mut text = format!("opaque ops:{}\n", if ops.is_empty() { " none" } else { "" });
    for (name, count) in ops {
        let _ = writeln!(text, "{count:10}  {name}");
    }
    text
}
