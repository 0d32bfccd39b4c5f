//! Questions about one op's control flow that need no solver.

use rustc_hash::FxHashSet;

use super::{
    Control, Counter, Counting, Edge, Guard, LoopTest, Op, Program, Region, Target, Value,
};
use crate::Int;

/// The edges that may depart from `op`, given the constants that `known` reports.
///
/// `known` is asked about values, and only about operands of `op`, so a caller cannot hand a
/// terminator its parent's operands. `None` means that the op describes no edges: it falls through,
/// calls, or is opaque.
pub fn successors(
    program: &dyn Program,
    op: Op,
    known: impl Fn(Value) -> Option<Int>,
) -> Option<Vec<Edge>> {
    let (Control::Branch(mut branch) | Control::Invoke(_, mut branch)) = program.control(op) else {
        return None;
    };
    let operands = program.operands(op);
    let operand = |position: usize| known(*operands.get(position)?);
    let counters = branch.counted.as_ref().map_or(&[][..], |counted| &counted.counters);
    let runs = || counters.iter().map(|counter| counter_runs(counter, &operand));
    branch.edges.retain(|edge| match &edge.guard {
        Guard::Always | Guard::Loop(LoopTest::Repeats | LoopTest::Ends) => true,
        Guard::Is(position, value) => operand(*position).is_none_or(|actual| actual == *value),
        Guard::IsNoneOf(position, values) => {
            operand(*position).is_none_or(|actual| !values.contains(&actual))
        }
        Guard::Formula(formula, truth) => {
            formula.evaluate(&operand).is_none_or(|actual| actual.is_zero() != *truth)
        }
        Guard::Loop(LoopTest::Enters) => runs().all(|runs| runs != Some(false)),
        Guard::Loop(LoopTest::Skips) => {
            counters.is_empty() || runs().any(|runs| runs != Some(true))
        }
    });
    Some(branch.edges)
}

/// The edges that may depart from `op` when no operand is known. See [`successors`].
pub fn all_successors(program: &dyn Program, op: Op) -> Option<Vec<Edge>> {
    successors(program, op, |_| None)
}

fn counter_runs(counter: &Counter, operand: &dyn Fn(usize) -> Option<Int>) -> Option<bool> {
    let (lower, upper) = (counter.lower.evaluate(operand)?, counter.upper.evaluate(operand)?);
    Some(match counter.counting {
        Counting::Signed => lower.cmp_signed(&upper).is_lt(),
        Counting::Unsigned => lower.cmp_unsigned(&upper).is_lt(),
        Counting::Inclusive if counter.step.evaluate(operand)?.is_negative() => {
            lower.cmp_signed(&upper).is_ge()
        }
        Counting::Inclusive => lower.cmp_signed(&upper).is_le(),
    })
}

/// Whether `region`, which belongs to `op`, can run again within one run of `op`.
pub fn may_repeat(program: &dyn Program, op: Op, region: Region) -> bool {
    let control = program.control(op);
    let Some(branch) = control.branch() else {
        return !matches!(control, Control::Callable(_));
    };
    let siblings = program.regions(op);
    let mut seen = FxHashSet::default();
    // Each entry is a region to search for edges, and whether it is one of the op's own.
    let mut pending = vec![(region, true)];
    while let Some((current, own)) = pending.pop() {
        for &block in program.blocks(current).iter() {
            let ops = program.ops(block);
            let described =
                ops.last().is_some_and(|&last| program.control(last).branch().is_some());
            if !described && (own || branch.early_exits == super::EarlyExits::Allowed) {
                return true;
            }
            for &inner in ops.iter() {
                pending.extend(program.regions(inner).iter().map(|&nested| (nested, false)));
                for edge in all_successors(program, inner).unwrap_or_default() {
                    match edge.target {
                        Target::Region(next) if next == region => return true,
                        Target::Region(next) if siblings.contains(&next) && seen.insert(next) => {
                            pending.push((next, true));
                        }
                        _ => {}
                    }
                }
            }
        }
    }
    false
}
