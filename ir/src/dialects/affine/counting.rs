//! The control flow that `affine.for` and `affine.parallel` share.

use regionflow_framework::{Branch, Control, CountedLoop, Counter, Edge, Formula, Guard, LoopTest};

/// The edges from a loop into its body and past it.
pub(super) fn loop_entry(counters: Vec<Counter>, edges: [Edge; 2]) -> Control {
    let branch = tested(&counters, edges, [LoopTest::Enters, LoopTest::Skips]).structured();
    Control::Branch(if counts_up(&counters) {
        branch.counted(CountedLoop { counters })
    } else {
        branch
    })
}

/// The edges from the end of a loop's body back to its start, and out of the loop.
pub(super) fn loop_exits(counters: &[Counter], edges: [Edge; 2]) -> Control {
    Control::Branch(tested(counters, edges, [LoopTest::Repeats, LoopTest::Ends]))
}

fn tested(counters: &[Counter], edges: [Edge; 2], tests: [LoopTest; 2]) -> Branch {
    match counts_up(counters) {
        true => Branch::new(
            edges.into_iter().zip(tests).map(|(edge, test)| edge.when(Guard::Loop(test))),
        ),
        false => Branch::new(edges),
    }
}

/// MLIR accepts a step that is not positive. Such a loop may never end.
fn counts_up(counters: &[Counter]) -> bool {
    counters.iter().all(|counter| {
        matches!(&counter.step, Formula::Constant(step) if !step.is_zero() && !step.is_negative())
    })
}
