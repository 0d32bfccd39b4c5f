//! Replacing many values at once, in one pass over the operands and without use lists.

use regionflow_framework::Constant;
use regionflow_framework::handle::Table;
use regionflow_ir::{Module, Op, Use, Value};

use crate::constants::ConstantPool;
use crate::replacements::LazyReplacements;
use crate::structure::is_computation;

/// Replacements that wait for the solution to be dropped.
#[derive(Default)]
pub(crate) struct Substitutions {
    /// Values that are a constant everywhere.
    pub constants: Vec<(Value, Constant)>,
    /// Operands that are a constant only where they are read.
    pub operands: Vec<(Use, Constant)>,
    /// Values that equal another value, which is visible wherever they are.
    pub copies: Vec<(Value, Value)>,
}

impl Substitutions {
    /// Adds those of `later`.
    pub fn append(&mut self, later: Self) {
        self.constants.extend(later.constants);
        self.operands.extend(later.operands);
        self.copies.extend(later.copies);
    }

    /// Makes the replacements, and erases the ops that they leave unused unless `keep` accepts them.
    pub fn apply(self, module: &mut Module, keep: impl Fn(&Module, Op) -> bool) {
        let mut pool = ConstantPool::default();
        let mut replacements = LazyReplacements::default();
        let mut orphans = Vec::new();
        for (Use { op, index }, constant) in self.operands {
            let old = module.operands(op)[index];
            if let Some(new) = pool.in_place_of(module, old, &constant) {
                module.set_operand(op, index, new);
                orphans.push(old);
            }
        }
        for (old, constant) in self.constants {
            if let Some(new) = pool.in_place_of(module, old, &constant) {
                replacements.insert(old, new);
                orphans.extend([old, new]);
            }
        }
        for (old, new) in self.copies {
            replacements.insert(old, new);
            orphans.push(old);
        }
        if orphans.is_empty() {
            return;
        }
        let mut uses = Table::<Value, u32>::filled(module.value_count(), 0);
        module.replace_operands(|old| {
            let new = replacements.resolve(old);
            uses[new] += 1;
            (new != old).then_some(new)
        });
        while let Some(orphan) = orphans.pop() {
            let is_unused = |&op: &Op| module.results(op).iter().all(|&result| uses[result] == 0);
            let Some(op) = module.defining_op(orphan).filter(is_unused) else { continue };
            if !module.is_erased(op) && is_computation(module, op) && !keep(module, op) {
                for &operand in module.operands(op) {
                    uses[operand] -= 1;
                    orphans.push(operand);
                }
                module.erase_op(op);
            }
        }
    }
}
