//! The values that reach an address, an index, a mask or a loop's bound, through ops, merges and calls.

use regionflow_framework::control::{EdgeKind, SegmentId, Unit, UnitId};
use regionflow_framework::handle::Table;
use regionflow_framework::{Formula, IntOp, Meaning, Op, Value};
use rustc_hash::FxHashSet;

use super::estimate::{Definition, Facts};

/// How an integer is read on its way there. The stricter compare greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Use {
    /// Some of its bits are picked, as from a hash, which may be meant to wrap.
    Bits,
    /// It is right if either reading of its arithmetic is exact, as `x + -1` shows.
    Unsigned,
    Signed,
}

pub(super) struct Uses<'g, 'a> {
    facts: &'g Facts<'a>,
    uses: Table<Value, Option<Use>>,
    pending: Vec<Value>,
    /// The results of functions that have been followed, so that only the first call pays for that.
    returned: FxHashSet<(UnitId, usize, Use)>,
}

impl<'g, 'a> Uses<'g, 'a> {
    pub fn new(facts: &'g Facts<'a>) -> Self {
        Self { facts, uses: Table::default(), pending: Vec::new(), returned: FxHashSet::default() }
    }

    pub fn of(&self, value: Value) -> Option<Use> {
        *self.uses.get(value)?
    }

    fn mark(&mut self, value: Value, usage: Use) {
        if self.of(value) < Some(usage) {
            *self.uses.entry(value) = Some(usage);
            self.pending.push(value);
        }
    }

    /// Notes that `op` makes this use of `formula`.
    pub fn note(&mut self, op: Op, formula: &Formula, usage: Use) {
        use IntOp::*;
        let (operation, width, operands) = match formula {
            &Formula::Operand(at) => {
                let operand = self.facts.program.operands(op).get(at).copied();
                return operand.into_iter().for_each(|value| self.mark(value, usage));
            }
            Formula::Apply { op, width, operands, .. } => (*op, *width, &operands[..]),
            _ => return,
        };
        let from = || self.facts.range(op, operands.first()?)?.width();
        let inner = match operation {
            _ if usage == Use::Bits => usage,
            And | Or | Xor if width == 1 => usage,
            And | Or | Xor | ShrU | RemU | LeadingZeros | TrailingZeros | CountOnes => Use::Bits,
            ResizeS | ResizeU if from() > Some(width) => usage,
            Add | Sub | Mul | Shl | Select => usage,
            Compare(predicate) if !predicate.is_signed() => Use::Unsigned,
            DivU | CeilDivU | MinU | MaxU | ResizeU => Use::Unsigned,
            _ => Use::Signed,
        };
        // The condition of a select only chooses, unless it is part of a mask.
        let skipped = usize::from(operation == Select && width > 1);
        operands.iter().skip(skipped).for_each(|operand| self.note(op, operand, inner));
    }

    /// Carries the uses back to all that the values are made from.
    pub fn spread(&mut self) {
        let facts = self.facts;
        while let Some(value) = self.pending.pop() {
            let usage = self.of(value).expect("a pending value is marked");
            match facts.definition(value) {
                Some(Definition::Result(op, result)) => match facts.program.meaning(op, result) {
                    Meaning::Rearranged(positions) => {
                        positions.iter().for_each(|&at| self.note(op, &Formula::Operand(at), usage))
                    }
                    _ => facts.formula(op, result).iter().for_each(|it| self.note(op, it, usage)),
                },
                Some(Definition::Parameter(unit, segment, position)) => {
                    facts.inputs(unit, segment, position).for_each(|it| self.mark(it, usage));
                    self.cross_calls(unit, segment, position, usage);
                }
                None => {}
            }
        }
    }

    /// Marks what callers pass for an argument, or what a callee returns for a call's result.
    fn cross_calls(&mut self, id: UnitId, segment: SegmentId, position: usize, usage: Use) {
        let (facts, graph) = (self.facts, self.facts.graph);
        if segment == Unit::ENTRY {
            for call in graph.callers(id).iter().map(|&it| graph.call(it)) {
                let passed = call.arguments.clone().nth(position).map(Formula::Operand);
                passed.iter().for_each(|it| self.note(call.op, it, usage));
            }
        }
        for &edge in graph[id].incoming(segment) {
            if let EdgeKind::Return(callee) = graph[id].edges()[edge].kind
                && let Some(callee) = callee.unit()
                && let Some(exit) = graph[callee].exit()
                && self.returned.insert((callee, position, usage))
            {
                facts.inputs(callee, exit, position).for_each(|it| self.mark(it, usage));
            }
        }
    }
}
