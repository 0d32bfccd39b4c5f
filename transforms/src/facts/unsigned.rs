//! The `arith-unsigned-when-equivalent` pass.

use regionflow_analyses::Ranges;
use regionflow_framework::{IntOp, Predicate};
use regionflow_ir::{Module, Op, Type};

use super::optimize::IntSite;
use crate::PassContext;

/// Signed ops, each with the op that gives the same on operands that are not negative.
const COUNTERPARTS: [(&str, &str); 15] = [
    ("arith.divsi", "arith.divui"),
    ("arith.floordivsi", "arith.divui"),
    ("arith.ceildivsi", "arith.ceildivui"),
    ("arith.remsi", "arith.remui"),
    ("arith.minsi", "arith.minui"),
    ("arith.maxsi", "arith.maxui"),
    ("arith.shrsi", "arith.shrui"),
    ("arith.extsi", "arith.extui"),
    ("arith.index_cast", "arith.index_castui"),
    ("llvm.sdiv", "llvm.udiv"),
    ("llvm.srem", "llvm.urem"),
    ("llvm.ashr", "llvm.lshr"),
    ("llvm.sext", "llvm.zext"),
    ("llvm.intr.smin", "llvm.intr.umin"),
    ("llvm.intr.smax", "llvm.intr.umax"),
];

enum Change {
    Rename(&'static str),
    Compare(Predicate),
}

/// Makes signed ops unsigned where no operand is negative.
pub(crate) fn make_unsigned(module: &mut Module, context: &mut PassContext<'_>) {
    let solution = context.solve(module, Ranges);
    let change = |op: Op| {
        let (name, site) =
            (module.op_name(op), IntSite::of(module, solution.table(), op, |_| true)?);
        // A shift's amount is read as unsigned either way.
        let signed = if site.op == IntOp::ShrS { &site.operands[..1] } else { &site.operands };
        signed.iter().all(|operand| operand.is_non_negative()).then_some(())?;
        match (name, site.op) {
            ("arith.cmpi" | "llvm.icmp", IntOp::Compare(predicate)) => {
                unsigned(predicate).map(Change::Compare)
            }
            _ => COUNTERPARTS
                .iter()
                .find(|(signed, _)| *signed == name)
                .map(|(_, unsigned)| Change::Rename(unsigned)),
        }
    };
    let changes: Vec<_> = context.ops(module).filter_map(|op| Some((op, change(op)?))).collect();
    drop(solution);
    for (op, change) in changes {
        match change {
            Change::Rename(name) => module.rename_op(op, name),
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
