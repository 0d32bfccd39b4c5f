//! What each instruction computes.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{DataFlowGraph, Inst, InstructionData, Opcode};
use regionflow_framework::{Formula, Int, IntOp, Meaning, Predicate};

/// The meaning of an instruction whose one result is a scalar integer.
pub fn describe(dfg: &DataFlowGraph, inst: Inst) -> Option<Meaning> {
    let &[result] = dfg.inst_results(inst) else { return None };
    let width = Some(dfg.value_type(result)).filter(|ty| ty.is_int())?.bits();
    let number = |width, value| Formula::Constant(Int::from_i64(width, value));
    let operand = Formula::Operand;
    let apply = |op, operands: &[Formula]| Formula::apply(op, width, operands);
    let compare =
        |predicate, right| Formula::apply(IntOp::Compare(predicate), 1, [operand(0), right]);
    // The amount has a type of its own, and is taken modulo the width.
    let shift = |op| {
        let amount = apply(IntOp::ResizeU, &[operand(1)]);
        let amount = apply(IntOp::And, &[amount, number(width, i64::from(width) - 1)]);
        apply(op, &[operand(0), amount])
    };
    let data = &dfg.insts[inst];
    let formula = match (data.opcode(), data) {
        (Opcode::Iconst, InstructionData::UnaryImm { imm, .. }) => {
            return Some(Int::from_i64(width, imm.bits()).into());
        }
        // Cranelift has no one-bit type: a comparison gives a byte.
        (Opcode::Icmp, InstructionData::IntCompare { cond, .. }) => {
            apply(IntOp::ResizeU, &[compare(predicate(*cond), operand(1))])
        }
        (Opcode::Select, InstructionData::Ternary { args, .. }) => {
            let condition = compare(Predicate::Ne, number(dfg.value_type(args[0]).bits(), 0));
            apply(IntOp::Select, &[condition, operand(1), operand(2)])
        }
        (Opcode::Ineg, _) => apply(IntOp::Sub, &[number(width, 0), operand(0)]),
        (Opcode::Bnot, _) => apply(IntOp::Xor, &[operand(0), number(width, -1)]),
        (Opcode::Ishl, _) => shift(IntOp::Shl),
        (Opcode::Sshr, _) => shift(IntOp::ShrS),
        (Opcode::Ushr, _) => shift(IntOp::ShrU),
        (opcode, _) => return same_operation(opcode).map(Meaning::from),
    };
    Some(formula.into())
}

/// A division that traps has no result, just as the operations here have none.
fn same_operation(opcode: Opcode) -> Option<IntOp> {
    Some(match opcode {
        Opcode::Iadd => IntOp::Add,
        Opcode::Isub => IntOp::Sub,
        Opcode::Imul => IntOp::Mul,
        Opcode::Sdiv => IntOp::DivS,
        Opcode::Udiv => IntOp::DivU,
        Opcode::Srem => IntOp::RemS,
        Opcode::Urem => IntOp::RemU,
        Opcode::Band => IntOp::And,
        Opcode::Bor => IntOp::Or,
        Opcode::Bxor => IntOp::Xor,
        Opcode::Smin => IntOp::MinS,
        Opcode::Umin => IntOp::MinU,
        Opcode::Smax => IntOp::MaxS,
        Opcode::Umax => IntOp::MaxU,
        Opcode::Iabs => IntOp::Abs,
        Opcode::Clz => IntOp::LeadingZeros,
        Opcode::Ctz => IntOp::TrailingZeros,
        Opcode::Popcnt => IntOp::CountOnes,
        Opcode::Sextend => IntOp::ResizeS,
        Opcode::Uextend | Opcode::Ireduce => IntOp::ResizeU,
        _ => return None,
    })
}

fn predicate(condition: IntCC) -> Predicate {
    match condition {
        IntCC::Equal => Predicate::Eq,
        IntCC::NotEqual => Predicate::Ne,
        IntCC::SignedLessThan => Predicate::Slt,
        IntCC::SignedLessThanOrEqual => Predicate::Sle,
        IntCC::SignedGreaterThan => Predicate::Sgt,
        IntCC::SignedGreaterThanOrEqual => Predicate::Sge,
        IntCC::UnsignedLessThan => Predicate::Ult,
        IntCC::UnsignedLessThanOrEqual => Predicate::Ule,
        IntCC::UnsignedGreaterThan => Predicate::Ugt,
        IntCC::UnsignedGreaterThanOrEqual => Predicate::Uge,
    }
}
