//! The ops whose shape a pass may change.
//!
//! A description says what an op does, and not which other forms of it are valid. So the passes
//! that drop or retype operands and results keep to the ops that are named here.

use regionflow_framework::{Constant, Int};
use regionflow_ir::define::Traits;
use regionflow_ir::{Block, Module, Op};

use crate::constants::ConstantPool;
use crate::flow::known_int;

/// The group of operands that holds the steps of an `scf.parallel`.
const PARALLEL_STEPS: usize = 2;

/// The branches that choose among their successors, each with its dialect's plain jump.
pub(crate) const CHOOSING_BRANCHES: [(&str, &str); 4] = [
    ("cf.cond_br", "cf.br"),
    ("cf.switch", "cf.br"),
    ("llvm.cond_br", "llvm.br"),
    ("llvm.switch", "llvm.br"),
];

/// The region ops that may have any number of results and carried values.
pub(crate) const CARRIERS: [&str; 8] = [
    "scf.if",
    "scf.for",
    "scf.while",
    "scf.index_switch",
    "scf.execute_region",
    "memref.alloca_scope",
    "affine.for",
    "affine.if",
];

pub(crate) fn is_carrier(module: &Module, op: Op) -> bool {
    CARRIERS.contains(&module.op_name(op))
}

/// Whether `op` only goes to its one successor.
pub(crate) fn is_jump(module: &Module, op: Op) -> bool {
    matches!(module.op_name(op), "cf.br" | "llvm.br") && module.successors(op).len() == 1
}

/// Whether `op` may pass on any number of values.
pub(crate) fn forwards_any_number(module: &Module, op: Op) -> bool {
    let name = module.op_name(op);
    CHOOSING_BRANCHES.iter().any(|&(branch, jump)| name == branch || name == jump)
        || CARRIERS.contains(&name)
        || matches!(
            name,
            "scf.yield" | "scf.condition" | "affine.yield" | "memref.alloca_scope.return"
        )
        || matches!(name, "func.call" | "func.return" | "tt.call" | "tt.return")
}

/// Whether `function` keeps its signature in `function_type`, `arg_attrs` and `res_attrs`, as
/// `func.func` does.
pub(crate) fn has_plain_signature(module: &Module, function: Op) -> bool {
    matches!(module.op_name(function), "func.func" | "tt.func")
}

/// Whether something other than a branch can refer to `block`, as C's computed `goto` does.
pub(crate) fn is_pinned(module: &Module, block: Block) -> bool {
    module.ops(block).any(|op| module.has_traits(op, Traits::PINS_BLOCK))
}

/// Gives 1 for a step to each `scf.parallel` whose step has become a constant that is not positive.
///
/// MLIR rejects such a loop, even where it never runs. Where it does, its behaviour is undefined.
pub(crate) fn repair_steps(module: &mut Module) {
    let (parallel, mut pool) = (module.intern_op_kind("scf.parallel"), ConstantPool::default());
    for op in (0..module.op_count()).map(Op::new) {
        if module.op_kind(op) != parallel || module.is_erased(op) {
            continue;
        }
        for index in module.operand_segment(op, PARALLEL_STEPS).unwrap_or_default() {
            let step = module.operands(op)[index];
            if let Some(number) =
                known_int(module, step).filter(|number| number.is_zero() || number.is_negative())
                && let Some(one) =
                    pool.in_place_of(module, step, &Constant::Int(Int::one(number.width())))
            {
                module.set_operand(op, index, one);
            }
        }
    }
}
