//! Branches, regions and calls. Each function returns the op that runs next.

use regionflow_ir::{Block, Module, Op};

use super::machine::Machine;
use super::{Datum, Ending, Step, affine, elementwise, undefined, unsupported};

/// The first block of `function`, unless it is a declaration.
pub(super) fn body(module: &Module, function: Op) -> Option<Block> {
    module.entry_block(*module.regions(function).first()?)
}

impl Machine<'_> {
    pub fn control_op(&mut self, op: Op) -> Step<Op> {
        let name = self.module.op_name(op);
        if matches!(name, "cf.br" | "cf.cond_br" | "cf.switch") {
            return self.branch(op);
        }
        let mut operands = self.read_all(op)?;
        let is_true = |operands: &[Datum]| Ok(operands[0].decisive(op)?.is_true());
        match name {
            "cf.assert" if is_true(&operands)? => self.finish(op, Vec::new()),
            "cf.assert" => Err(Ending::AssertionFailed(op)),
            "func.call" => {
                let callee = self.symbol(op, "callee")?;
                self.call(op, callee, operands)
            }
            "func.call_indirect" => match operands.remove(0) {
                Datum::Function(callee) => self.call(op, callee, operands),
                other => Err(other.misused(op)),
            },
            "func.return" => self.leave_function(op, operands),
            "scf.execute_region" | "scf.while" | "memref.alloca_scope" => {
                self.enter_region(op, 0, operands)
            }
            "scf.if" => self.enter_region(op, usize::from(!is_true(&operands)?), Vec::new()),
            "affine.if" => {
                let holds = affine::holds(self.module, op, &operands)?;
                self.enter_region(op, usize::from(!holds), Vec::new())
            }
            "scf.index_switch" => {
                let region = self.case_taken(op, &operands[0])?;
                self.enter_region(op, region, Vec::new())
            }
            "scf.for" | "scf.parallel" | "scf.forall" | "affine.for" | "affine.parallel" => {
                self.start_loop(op, operands)
            }
            "scf.reduce" | "scf.forall.in_parallel" => self.reduce_from(op, 0),
            "scf.reduce.return" => self.finish_reduction(op, operands.remove(0)),
            "scf.condition" if is_true(&operands)? => {
                self.enter_region(self.parent(op), 1, operands.split_off(1))
            }
            "scf.condition" => self.finish(self.parent(op), operands.split_off(1)),
            "scf.yield" | "affine.yield" | "memref.alloca_scope.return" => {
                self.leave_region(op, operands)
            }
            _ => Err(unsupported(self.module, op)),
        }
    }

    pub fn parent(&self, op: Op) -> Op {
        self.module.parent_op(op).expect("an op that runs is inside a function")
    }

    fn enter_block(&mut self, from: Op, block: Block, arguments: Vec<Datum>) -> Step<Op> {
        self.observer.block(block);
        self.define(from, self.module.arguments(block), arguments)?;
        self.module.first_op(block).ok_or(undefined(from, "a block without a terminator"))
    }

    /// Enters a region of `op`, or goes on after `op` if the region is empty.
    pub fn enter_region(&mut self, op: Op, region: usize, arguments: Vec<Datum>) -> Step<Op> {
        match self.module.entry_block(self.module.regions(op)[region]) {
            Some(block) => self.enter_block(op, block, arguments),
            None => self.finish(op, Vec::new()),
        }
    }

    fn leave_region(&mut self, terminator: Op, values: Vec<Datum>) -> Step<Op> {
        let op = self.parent(terminator);
        match self.module.op_name(op) {
            "scf.while" => self.enter_region(op, 0, values),
            "scf.for" | "affine.for" => self.end_trip(op, values),
            "affine.parallel" => self.reduce_by_kind(op, &values),
            _ => self.finish(op, values),
        }
    }

    /// The position of the successor or region that a switch chooses. The default comes first.
    fn case_taken(&self, op: Op, selector: &Datum) -> Step<usize> {
        let (module, width) = (self.module, selector.decisive(op)?.width());
        let cases = match (module.attr(op, "cases"), module.attr(op, "case_values")) {
            (Some(cases), _) => module
                .as_int_array(cases)
                .map(|cases| cases.iter().map(|&case| Datum::int(width, case)).collect()),
            (_, Some(cases)) => elementwise::scalars(module, cases),
            _ => Some(Vec::new()),
        };
        let cases = cases.ok_or_else(|| unsupported(module, op))?;
        Ok(cases.iter().position(|case| case == selector).map_or(0, |case| case + 1))
    }

    fn branch(&mut self, op: Op) -> Step<Op> {
        let (module, successors) = (self.module, self.module.successors(op));
        let (own_operands, taken) = match module.op_name(op) {
            "cf.br" => (0, 0),
            "cf.cond_br" => (1, usize::from(!self.read(op, 0)?.decisive(op)?.is_true())),
            _ => (1, self.read(op, 0).and_then(|selector| self.case_taken(op, &selector))?),
        };
        let arity = |&block: &Block| module.arguments(block).len();
        let first = own_operands + successors[..taken].iter().map(arity).sum::<usize>();
        let forwarded = self.read_range(op, first..first + arity(&successors[taken]))?;
        self.enter_block(op, successors[taken], forwarded)
    }

    fn call(&mut self, op: Op, callee: Op, arguments: Vec<Datum>) -> Step<Op> {
        if self.inputs.is_some() && body(self.module, callee).is_none() {
            let results = self.any_results(op)?;
            return self.finish(op, results);
        }
        self.callers.push((op, std::mem::take(&mut self.frame)));
        self.start_function(callee, arguments)
    }

    pub fn start_function(&mut self, function: Op, arguments: Vec<Datum>) -> Step<Op> {
        let module = self.module;
        let Some(body) = body(module, function) else {
            let name = module.symbol_name(function).unwrap_or_default();
            return Err(Ending::Unsupported(format!("a call of @{name}, which has no body")));
        };
        self.observer.called(function);
        self.enter_block(function, body, arguments)
    }

    fn leave_function(&mut self, op: Op, values: Vec<Datum>) -> Step<Op> {
        self.observer.returned(self.parent(op));
        for &buffer in &self.frame.stack_buffers {
            self.buffers[buffer] = None;
        }
        let Some((call, frame)) = self.callers.pop() else { return Err(Ending::Returned(values)) };
        self.frame = frame;
        self.finish(call, values)
    }
}
