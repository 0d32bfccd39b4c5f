//! What each solver finds on loops whose regions differ in arity, nested regions, calls and a dead
//! branch. Each input says at its top what to look for.

use regionflow::analyses::{BlockLiveness, LastWrite, LiveValues, Ranges, ReadLater};
use regionflow::prelude::*;

/// The report of each analysis on one input, over the edges that ranges leave feasible.
fn snapshot_all(input: &str) {
    let text = std::fs::read_to_string(format!("tests/inputs/drivers/{input}.mlir")).unwrap();
    let module = Module::parse(&text).unwrap();
    let solver = Solver::new(&module);
    let ranges = solver.solve(Ranges);
    let feasible = ranges.reachability();
    let live = solver.solve_backward_over(LiveValues, feasible);
    let sets = BlockLiveness::over(&solver, feasible);
    let writes = solver.solve_dense_forward_over(LastWrite::new(&solver), feasible);
    let reads = solver.solve_dense_backward_over(ReadLater::new(&solver), feasible);
    let reports: [(_, &dyn Findings, _); 5] = [
        ("ranges", &ranges, ranges.check()),
        ("live-values", &live, live.check()),
        ("live-sets", &sets, sets.solution().check()),
        ("last-write", &writes, writes.check()),
        ("read-later", &reads, reads.check()),
    ];
    for (analysis, findings, checked) in reports {
        checked.unwrap();
        super::snapshot(&format!("{input}.{analysis}"), &module.annotated(findings));
    }
}

#[test]
fn a_while_loop_with_regions_of_different_arity() {
    snapshot_all("while");
}

#[test]
fn nested_regions() {
    snapshot_all("nested");
}

#[test]
fn calls() {
    snapshot_all("calls");
}

#[test]
fn a_dead_branch() {
    snapshot_all("dead-branch");
}
