//! Reading a program in parts, each a run of functions, so that threads can share the work.
//!
//! Functions meet only in globals and calls. The parts pool which globals get out, and later what
//! each [callee](super::callees) writes, so they answer as one analysis of the whole would.

use std::mem::take;
use std::ops::Range;
use std::sync::Arc;

use regionflow_framework::Workers;
use regionflow_framework::control::{ControlGraph, UnitId};

use super::Aliases;

/// Fewer ops are not worth a part of their own.
const LEAST_OPS: usize = 4096;
/// Each part has an index of pages as long as the program, so their number is bounded.
const MOST_PARTS: usize = 64;

/// A good size for the parts of `graph`, in ops.
pub(crate) fn part_size(graph: &ControlGraph) -> usize {
    let ops: usize = graph.units().values().iter().map(|unit| unit.all_ops().len()).sum();
    LEAST_OPS.max(ops / MOST_PARTS)
}

impl Aliases {
    /// An analysis for each run of functions with about `size` ops, in order.
    pub(crate) fn in_parts(
        workers: Workers<'_>,
        graph: &Arc<ControlGraph>,
        size: usize,
    ) -> Vec<Self> {
        let mut parts = workers.map(&runs(graph, size), |program, (), units| {
            Self::read_units(program, Arc::clone(graph), units.clone(), None)
        });
        // A closure needs to know the values that it captures.
        if parts.len() > 1 && parts.iter().any(Self::uses_foreign_values) {
            return vec![Self::new(workers.program(), Arc::clone(graph))];
        }
        Self::pool_variables(&mut parts);
        parts
    }

    /// The functions that it covers.
    pub(crate) fn units(&self) -> impl Iterator<Item = UnitId> + use<> {
        self.units.clone().map(UnitId::new)
    }

    /// The number of their ops.
    pub(crate) fn size(&self) -> usize {
        self.units().map(|unit| self.graph[unit].all_ops().len()).sum()
    }

    /// The one of `parts` that covers `unit`.
    pub(super) fn covering(parts: &[Self], unit: UnitId) -> &Self {
        &parts[parts.partition_point(|part| part.units.end <= unit.index())]
    }

    fn uses_foreign_values(&self) -> bool {
        self.used_early.iter().any(|&value| self.values[value].home.is_none())
    }

    /// Gives all `parts` the globals that the first has read. One that any lets out is not private.
    pub(super) fn pool_variables(parts: &mut [Self]) {
        let mut variables = Arc::unwrap_or_clone(take(&mut parts[0].variables));
        for op in parts.iter_mut().flat_map(|part| take(&mut part.leaked)) {
            variables.entry(op).and_modify(|variable| variable.is_private = false);
        }
        let variables = Arc::new(variables);
        parts.iter_mut().for_each(|part| part.variables = Arc::clone(&variables));
    }
}

fn runs(graph: &ControlGraph, size: usize) -> Vec<Range<usize>> {
    let (mut runs, mut first, mut ops) = (Vec::new(), 0, 0);
    for (unit, end) in graph.units().values().iter().zip(1..) {
        ops += unit.all_ops().len();
        if ops >= size || end == graph.units().len() {
            runs.push(first..end);
            (first, ops) = (end, 0);
        }
    }
    runs
}
