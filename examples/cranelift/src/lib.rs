//! Cranelift's IR as a regionflow [`Program`], read in place.
//!
//! Cranelift compiles one function at a time, so a program here is one function, and its callees
//! are unknown. Its entities are numbered densely already, and serve as handles unchanged.

mod control;
mod meaning;
mod report;

pub use report::report;

use cranelift_codegen::entity::EntityRef;
use cranelift_codegen::ir::{self, Function};
use regionflow_framework::{
    Block, Callable, Callers, Control, Effects, List, Meaning, Op, Program, Region, Value,
    ValueType,
};

/// A function that has passed Cranelift's verifier.
pub struct Clif<'f>(pub &'f Function);

/// The one region, which holds all blocks.
const BODY: Region = Region::new(0);

impl Clif<'_> {
    /// The handle of a Cranelift value, or of the value that it is an alias of.
    pub fn value(&self, value: ir::Value) -> Value {
        Value::new(self.0.dfg.resolve_aliases(value).index())
    }

    /// The op that stands for the function. It takes the number after the last instruction's.
    fn function(&self) -> Op {
        Op::new(self.0.dfg.num_insts())
    }

    fn inst(&self, op: Op) -> Option<ir::Inst> {
        (op != self.function()).then(|| ir::Inst::new(op.index()))
    }

    fn values(&self, values: impl IntoIterator<Item = ir::Value>) -> List<'_, Value> {
        values.into_iter().map(|value| self.value(value)).collect()
    }
}

fn value_type(ty: ir::Type) -> ValueType {
    if ty.is_int() { ValueType::Int(ty.bits()) } else { ValueType::Other }
}

impl Program for Clif<'_> {
    fn roots(&self) -> List<'_, Op> {
        [self.function()].into()
    }

    fn regions(&self, op: Op) -> List<'_, Region> {
        if op == self.function() { [BODY].into() } else { [].into() }
    }

    fn blocks(&self, _: Region) -> List<'_, Block> {
        self.0.layout.blocks().map(|block| Block::new(block.index())).collect()
    }

    fn ops(&self, block: Block) -> List<'_, Op> {
        let insts = self.0.layout.block_insts(ir::Block::new(block.index()));
        insts.map(|inst| Op::new(inst.index())).collect()
    }

    fn arguments(&self, block: Block) -> List<'_, Value> {
        self.values(self.0.dfg.block_params(ir::Block::new(block.index())).iter().copied())
    }

    fn operands(&self, op: Op) -> List<'_, Value> {
        self.values(self.inst(op).into_iter().flat_map(|inst| self.0.dfg.inst_values(inst)))
    }

    fn results(&self, op: Op) -> List<'_, Value> {
        let results = self.inst(op).map_or(&[][..], |inst| self.0.dfg.inst_results(inst));
        self.values(results.iter().copied())
    }

    fn value_type(&self, value: Value) -> ValueType {
        value_type(self.0.dfg.value_type(ir::Value::new(value.index())))
    }

    fn control(&self, op: Op) -> Control {
        if let Some(inst) = self.inst(op) {
            return control::describe(&self.0.dfg, inst);
        }
        let results = self.0.signature.returns.iter().map(|each| value_type(each.value_type));
        Control::Callable(Callable {
            body: BODY,
            results: results.collect(),
            callers: Callers::Unknown,
        })
    }

    fn effects(&self, op: Op) -> Effects {
        let acts = self.inst(op).is_some_and(|inst| {
            let opcode = self.0.dfg.insts[inst].opcode();
            opcode.is_call()
                || opcode.can_load()
                || opcode.can_store()
                || opcode.can_trap()
                || opcode.other_side_effects()
        });
        if acts { Effects::unknown() } else { Effects::pure() }
    }

    fn meaning(&self, op: Op, _result: usize) -> Meaning {
        let meaning = self.inst(op).and_then(|inst| meaning::describe(&self.0.dfg, inst));
        meaning.unwrap_or(Meaning::Unknown)
    }

    fn value_name(&self, value: Value) -> String {
        format!("v{}", value.index())
    }

    fn callable_name(&self, _: Op) -> String {
        self.0.name.to_string()
    }
}
