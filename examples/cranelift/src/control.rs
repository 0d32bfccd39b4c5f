//! Where control goes from each instruction.

use cranelift_codegen::entity::EntityRef;
use cranelift_codegen::ir::{DataFlowGraph, Inst, Opcode};
use regionflow_framework::{Block, Branch, Call, Control, Edge, Guard, Int, Op, Source, Target};

pub fn describe(dfg: &DataFlowGraph, inst: Inst) -> Control {
    let arguments = dfg.inst_args(inst);
    // Conditions and selectors come first, and may have any width.
    let number = |value: usize| Int::from_u64(dfg.value_type(arguments[0]).bits(), value as u64);
    let is_zero = || Guard::Is(0, number(0));
    let is_not_zero = || Guard::IsNoneOf(0, vec![number(0)]);
    let onwards = Edge::to(Target::After(Op::new(inst.index())));
    let unknown_call = Call { callee: None, arguments: 0..0 };
    let edges = destinations(dfg, inst);
    match dfg.insts[inst].opcode() {
        Opcode::Brif => {
            let guards = [is_not_zero(), is_zero()];
            Control::edges(edges.into_iter().zip(guards).map(|(edge, guard)| edge.when(guard)))
        }
        // The default comes first.
        Opcode::BrTable => {
            let cases = (0..edges.len() - 1).map(number);
            let default = Guard::IsNoneOf(0, cases.clone().collect());
            let guards = [default].into_iter().chain(cases.map(|case| Guard::Is(0, case)));
            Control::edges(edges.into_iter().zip(guards).map(|(edge, guard)| edge.when(guard)))
        }
        Opcode::Trapz => Control::edges([onwards.when(is_not_zero())]),
        Opcode::Trapnz => Control::edges([onwards.when(is_zero())]),
        Opcode::Return => Control::edges([Edge::to(Target::Return).forwarding(0..arguments.len())]),
        Opcode::ReturnCall | Opcode::ReturnCallIndirect => {
            Control::Invoke(unknown_call, Branch::new([Edge::to(Target::Return)]))
        }
        Opcode::TryCall | Opcode::TryCallIndirect => {
            Control::Invoke(unknown_call, Branch::new(edges))
        }
        Opcode::Jump | Opcode::Trap => Control::edges(edges),
        _ => Control::Next,
    }
}

/// An edge to each block that `inst` names. Among an op's operands, the values that it forwards
/// follow its own arguments.
fn destinations(dfg: &DataFlowGraph, inst: Inst) -> Vec<Edge> {
    let mut positions = (dfg.inst_args(inst).len()..).map(Source::Operand);
    let calls = dfg.insts[inst].branch_destination(&dfg.jump_tables, &dfg.exception_tables);
    let edges = calls.iter().map(|call| {
        let block = Block::new(call.block(&dfg.value_lists).index());
        // A `try_call` also passes what its callee returns or throws.
        let sources = call.args(&dfg.value_lists).map(|argument| {
            argument.as_value().and_then(|_| positions.next()).unwrap_or(Source::Produced)
        });
        Edge::to(Target::Block(block)).with(sources)
    });
    edges.collect()
}
