//! A dense result as a report: the state at the top of each block, and wherever an op changes it.

use super::DenseSolution;
use crate::{Block, Diagnostic, Findings, Lattice, Op, Reachability, Statistics};

/// A block shows the state at its top. An op shows the state after it, if that reads differently
/// from the one before. So the state at any point is the last one shown above it in its block.
impl<S: Lattice> Findings for DenseSolution<'_, S> {
    fn reachability(&self) -> &Reachability {
        &self.problem.scope.reachability
    }

    fn about_op(&self, op: Op) -> Option<String> {
        let mut replay = self.reported.borrow_mut();
        let before = replay.before(self, op)?.clone();
        let after = self.describe(replay.after(self, op).filter(|&after| *after != before)?);
        (after != self.describe(&before)).then(|| format!("after: {after}"))
    }

    fn about_block(&self, block: Block) -> Option<String> {
        let (graph, program) = (self.problem.scope.graph(), self.program());
        let (unit, _) = graph.block_start(block)?;
        // A module's block only defines functions and globals, and has no state worth showing.
        let has_values =
            |&op: &Op| !program.operands(op).is_empty() || !program.results(op).is_empty();
        if graph[unit].callable().is_none() && !program.ops(block).iter().any(has_values) {
            return None;
        }
        Some(format!("start: {}", self.describe(self.at_start(block)?)))
    }

    fn diagnostics(&self) -> &[Diagnostic] {
        &self.solved.diagnostics
    }

    fn statistics(&self) -> Option<Statistics> {
        Some(self.solved.statistics.clone())
    }
}
