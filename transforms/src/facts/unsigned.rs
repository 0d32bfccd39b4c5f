//! The `arith-unsigned-when-equivalent` pass.

use regionflow_analyses::Ranges;
use regionflow_framework::{IntOp, Predicate};
use regionflow_ir::{Module, Op, Type};

use super::optimize::IntSite;
use crate::PassContext;

enum Change {
    Rename(String),
    Compare(Predicate),
}

/// Makes signed ops unsigned where no operand is negative.
pub(crate) fn make_unsigned(module: &mut Module, context: &mut PassContext<'_>) {
    let solution = context.solve(module, Ranges);
    let change = |op: Op| {
        let form = module.op_def(op)?.unsigned_form()?;
        let site = IntSite::of(module, solution.table(), op, |_| true)?;
        // A shift's amount is read as unsigned either way.
        let signed = if site.op == IntOp::ShrS { &site.operands[..1] } else { &site.operands };
        signed.iter().all(|operand| operand.is_non_negative()).then_some(())?;
        match site.op {
            IntOp::Compare(predicate) if form == module.op_name(op) => {
                unsigned(predicate).map(Change::Compare)
            }
            _ => Some(Change::Rename(form.to_owned())),
        }
    };
    let changes: Vec<_> = context.ops(module).filter_map(|op| Some((op, change(op)?))).collect();
    context.discard(solution);
    for (op, change) in changes {
        match change {
            Change::Rename(name) => module.rename_op(op, &name),
            Change::Compare(predicate) => {
                let number = module.i64_attr(Type::I64, predicate as i64);
                module.set_attr(op, "predicate", number);
            }
        }
    }
}

fn unsigned(predicate: Predicate) -> Option<Predicate> {
    match predicate {
        Predicate::Slt => Some(Predicate::Ult),
        Predicate::Sle => Some(Predicate::Ule),
        Predicate::Sgt => Some(Predicate::Ugt),
        Predicate::Sge => Some(Predicate::Uge),
        _ => None,
    }
}
