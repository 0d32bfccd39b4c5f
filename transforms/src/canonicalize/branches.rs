//! Branches and assertions whose outcome is known.

use regionflow_framework::{Control, Edge, Guard, Program, Target};
use regionflow_ir::{Module, NewOp, Op, OpPoint};

use crate::flow::{all_passed, known_int, possible_edges};
use crate::rewrite::{Fold, Rewriter};
use crate::shapes::copy_loop_hints;
use crate::structure::{is_anonymous, is_dispensable, is_terminator};

/// Erases an assertion or an assumption that holds: an op that only lets control pass under a
/// condition.
pub(super) fn fold_assertion(module: &Module, op: Op) -> Option<Fold> {
    let known = |position: usize| known_int(module, *module.operands(op).get(position)?);
    let Control::Branch(branch) = module.control(op) else { return None };
    let [Edge { target: Target::After(after), guard, .. }] = &branch.edges[..] else { return None };
    let holds = match guard {
        Guard::Is(position, wanted) => known(*position)? == *wanted,
        Guard::IsNoneOf(position, others) => !others.contains(&known(*position)?),
        Guard::Formula(test, truth) => test.evaluate(&known)?.is_zero() != *truth,
        _ => false,
    };
    // An assertion's other operands serve its message. Those of an assumption state more facts.
    let effects = module.effects(op);
    let is_bare =
        effects.memory.is_empty() && (effects.may_not_return || module.operands(op).len() == 1);
    let may_go = *after == op && is_anonymous(module, op) && !is_terminator(module, op);
    (holds && is_bare && may_go).then_some(Fold::Erased)
}

/// Turns a branch into a jump, if all edges that it can take are alike.
pub(super) fn take_only_edge(rewriter: &mut Rewriter<'_>, op: Op) -> Option<()> {
    let edges = possible_edges(rewriter, op)?;
    let (edge, others) = edges.split_first()?;
    let (Target::Block(target), values) = (edge.target, all_passed(rewriter, op, edge)?) else {
        return None;
    };
    let is_alike = |other: &_| all_passed(rewriter, op, other).as_ref() == Some(&values);
    others.iter().all(|other| other.target == edge.target && is_alike(other)).then_some(())?;
    let jump =
        rewriter.op_def(op)?.jump_form().filter(|_| is_dispensable(rewriter, op))?.to_owned();
    let successors = [target];
    let jump = NewOp::new(&jump).operands(&values).successors(&successors).located_at(op);
    let jump = rewriter.create_op(OpPoint::Before(op), jump);
    copy_loop_hints(rewriter, op, jump);
    rewriter.erase_op(op);
    Some(())
}
