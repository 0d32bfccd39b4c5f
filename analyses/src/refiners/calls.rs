//! A call whose callee returns an argument plus a constant counts as that addition, so that a loop
//! which steps its counter in a callee still has a trip count.
//!
//! ```text
//! func @next(%x) { return %x + 1 }
//! %j = call @next(%i)                 ⇒     %j = %i + 1, within what @next returns
//! ```

use regionflow_framework::control::{ControlGraph, Unit};
use regionflow_framework::flow::{Note, Slot};
use regionflow_framework::lower::{Builder, Hooks, Refiner};
use regionflow_framework::{Constant, Int, IntOp, Meaning, Op, Program, RegionKind, Value};

/// The most ops of a callee that is looked into, and the most definitions that are followed.
const MOST_OPS: usize = 128;
const STEPS: usize = 6;

const OFFSET: Note =
    Note { name: "the argument plus a constant", reason: "the callee of {op} adds {1} to {0}" };

/// The refiner that sees through a callee which returns an argument plus a constant.
#[derive(Default)]
pub struct CalleeOffsets;

impl Refiner for CalleeOffsets {
    fn hooks(&self) -> Hooks {
        Hooks::RESULT
    }

    fn result(&mut self, b: &mut Builder<'_>, op: Op, result: usize) -> Option<Slot> {
        let (program, graph) = (b.program(), b.control_graph());
        let (unit, segment) = (b.unit(), b.point().segment);
        if unit.op_ending(segment) != Some(op) || unit.call_ending(segment).is_none() {
            return None;
        }
        let width = program.value_type(program.results(op)[result]).width()?;
        let mut search = Search { program, graph, amount: Int::zero(width), steps: STEPS };
        let argument = search.through_call(b.unit(), op, result)?;
        if search.amount.is_zero() {
            return None;
        }
        let argument = b.read_value(argument);
        (b.ty(argument).width() == Some(width)).then(|| {
            let amount = b.because(OFFSET).constant(search.amount);
            b.apply(IntOp::Add, &[argument, amount])
        })
    }
}

/// A walk from a result back to an argument, which sums the constants on the way.
struct Search<'a> {
    program: &'a dyn Program,
    graph: &'a ControlGraph,
    amount: Int,
    steps: usize,
}

impl Search<'_> {
    /// The operand of the call `op` in `caller` to which its `result` adds the amount.
    fn through_call(&mut self, caller: &Unit, op: Op, result: usize) -> Option<Value> {
        let site = &caller.calls()[caller.call_ending(self.graph.position(op)?.segment)?];
        let callee = &self.graph[site.callee.unit().filter(|_| site.op == op)?];
        let &[only] = callee.incoming(callee.exit()?) else { return None };
        let mut value = callee.inputs(only).get(result)?.value()?;
        loop {
            self.steps =
                self.steps.checked_sub(1).filter(|_| callee.all_ops().len() <= MOST_OPS)?;
            if self.program.value_type(value).width() != Some(self.amount.width()) {
                return None;
            }
            if let Some(position) =
                callee.parameters(Unit::ENTRY).iter().position(|&it| it == value)
            {
                return self
                    .program
                    .operands(op)
                    .get(site.arguments.clone().nth(position)?)
                    .copied();
            }
            let (source, result) = self.definition(callee, value)?;
            value = match (self.program.meaning(source, result), &self.program.operands(source)[..])
            {
                (Meaning::Int(op @ (IntOp::Add | IntOp::Sub), _), &[left, right]) => {
                    let (base, amount) = match self.literal(callee, right) {
                        Some(amount) => (left, if op == IntOp::Add { amount } else { -&amount }),
                        None => (right, self.literal(callee, left).filter(|_| op == IntOp::Add)?),
                    };
                    self.amount = &self.amount + &amount;
                    base
                }
                (Meaning::Copy(position), operands) => *operands.get(position)?,
                _ => self.through_call(callee, source, result)?,
            };
        }
    }

    fn definition(&self, unit: &Unit, value: Value) -> Option<(Op, usize)> {
        let position = |op| self.program.results(op).iter().position(|&result| result == value);
        let (op, result) = unit.all_ops().iter().rev().find_map(|&op| Some((op, position(op)?)))?;
        (unit.segments()[self.graph.position(op)?.segment].kind == RegionKind::Ssa)
            .then_some((op, result))
    }

    fn literal(&self, unit: &Unit, value: Value) -> Option<Int> {
        let (op, result) = self.definition(unit, value)?;
        let Meaning::Constant(Constant::Int(literal)) = self.program.meaning(op, result) else {
            return None;
        };
        (literal.width() == self.amount.width()).then_some(literal)
    }
}
