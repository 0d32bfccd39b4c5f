//! Branches and assertions whose outcome is known.

use regionflow_framework::Target;
use regionflow_ir::{Module, NewOp, Op, OpPoint};

use crate::flow::{all_passed, known_int, possible_edges};
use crate::rewrite::{Fold, Rewriter};
use crate::shapes::CHOOSING_BRANCHES;

/// Erases an assertion or an assumption of `true`.
pub(super) fn fold_assertion(module: &Module, op: Op) -> Option<Fold> {
    let ("cf.assert" | "llvm.intr.assume", &[condition]) =
        (module.op_name(op), module.operands(op))
    else {
        return None;
    };
    (!known_int(module, condition)?.is_zero()).then_some(Fold::Erased)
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
    let &(_, jump) =
        CHOOSING_BRANCHES.iter().find(|(branch, _)| *branch == rewriter.op_name(op))?;
    let (successors, annotation) = ([target], rewriter.attr(op, "loop_annotation"));
    let jump = NewOp::new(jump).operands(&values).successors(&successors).located_at(op);
    let jump = rewriter.create_op(OpPoint::Before(op), jump);
    if let Some(annotation) = annotation {
        rewriter.set_attr(jump, "loop_annotation", annotation);
    }
    rewriter.erase_op(op);
    Some(())
}
