//! Which changes of shape an op allows.
//!
//! A description of what an op does leaves open which other forms of it are valid. So the passes
//! that drop operands and results keep to the ops whose [`Traits`] allow it.

use regionflow_framework::{Branch, Constant, Control, Formula, Guard, Int, Program, Source};
use regionflow_ir::define::Traits;
use regionflow_ir::{AttrKind, Block, Module, NamedAttr, Op};
use smallvec::SmallVec;

use crate::constants::ConstantPool;
use crate::flow::known_int;
use crate::structure::is_dispensable;

/// Whether `op` may pass on and receive any number of values.
pub(crate) fn is_variadic(module: &Module, op: Op) -> bool {
    let is_positional = |entry| may_go_by_position(module, entry);
    module.has_traits(op, Traits::VARIADIC)
        && (module.results(op).is_empty()
            || !module.entries(module.attributes(op)).iter().any(is_positional))
}

/// Whether another tool's annotation may list an op's values, as a sharding does, or number one, as
/// `tt.divisibility_arg1` does. It would fit the wrong values once one is gone.
fn may_go_by_position(module: &Module, entry: &NamedAttr) -> bool {
    let text = module.as_opaque(entry.value).map(|opaque| &*opaque.text);
    module.ident_text(entry.name).ends_with(|last: char| last.is_ascii_digit())
        || matches!(module.attr_kind(entry.value), AttrKind::Array(_))
        || text.or(module.as_str(entry.value)).is_some_and(|text| text.contains(['[', '{']))
}

/// For each operand of `op`, whether it goes if the values that `branch` forwards it to do.
pub(crate) fn droppable_operands(module: &Module, op: Op, branch: &Branch) -> SmallVec<[bool; 16]> {
    let may_drop =
        branch.edges.iter().any(|edge| !edge.inputs.is_empty()) && is_variadic(module, op);
    let mut droppable = SmallVec::from_elem(may_drop, module.operands(op).len());
    if !may_drop {
        return droppable;
    }
    let mut kept = module.required_operands(op);
    let counters = branch.counted.iter().flat_map(|counted| &counted.counters);
    let mut formulas: SmallVec<[&Formula; 8]> =
        counters.flat_map(|each| [&each.lower, &each.upper, &each.step]).collect();
    for edge in &branch.edges {
        match &edge.guard {
            Guard::Is(position, _) | Guard::IsNoneOf(position, _) => kept.push(*position),
            Guard::Formula(formula, _) => formulas.push(formula),
            Guard::Always | Guard::Loop(_) => {}
            _ => droppable.fill(false),
        }
    }
    while let Some(formula) = formulas.pop() {
        match formula {
            Formula::Operand(position) => kept.push(*position),
            Formula::Apply { operands, .. } => formulas.extend(operands),
            Formula::Constant(_) | Formula::Within(_) => {}
            _ => droppable.fill(false),
        }
    }
    for position in kept {
        droppable.get_mut(position).into_iter().for_each(|each| *each = false);
    }
    droppable
}

/// Whether `op` only goes to its one successor, with all of its operands.
pub(crate) fn is_jump(module: &Module, op: Op) -> bool {
    if module.successors(op).len() != 1 || !is_variadic(module, op) {
        return false;
    }
    let Control::Branch(Branch { edges, .. }) = module.control(op) else { return false };
    let operands = (0..module.operands(op).len()).map(Source::Operand);
    matches!(&edges[..], [only] if only.guard == Guard::Always && operands.eq(only.inputs.iter().copied()))
        && is_dispensable(module, op)
}

/// Gives the new `jump` the hints of the loop or branch that it stands for, such as how to unroll.
/// LLVM reads them from the jump that ends a trip.
pub(crate) fn copy_loop_hints(module: &mut Module, origin: Op, jump: Op) {
    if let Some(hints) = module.entry(module.properties(origin), "loop_annotation") {
        module.set_attr(jump, "loop_annotation", hints);
    }
    // Outside the `llvm` dialect they are a discardable attribute.
    let is_hint = |entry: &&NamedAttr| {
        module.as_opaque(entry.value).is_some_and(|it| it.name() == "#llvm.loop_annotation")
    };
    let entries = module.entries(module.attributes(origin)).iter();
    let hints = Vec::from_iter(entries.filter(is_hint).copied());
    let hints = module.dictionary(&hints);
    module.set_attributes(jump, hints);
}

/// Whether something other than a branch can refer to `block`, as C's computed `goto` does.
pub(crate) fn is_pinned(module: &Module, block: Block) -> bool {
    module.ops(block).any(|op| module.has_traits(op, Traits::PINS_BLOCK))
}

/// Gives 1 for a step to each loop with [`Traits::POSITIVE_STEPS`] whose step has become a constant
/// that is not positive. Where such a loop runs, its behaviour is undefined.
pub(crate) fn repair_steps(module: &mut Module) {
    let mut pool = ConstantPool::default();
    for op in (0..module.op_count()).map(Op::new) {
        if !module.has_traits(op, Traits::POSITIVE_STEPS) || module.is_erased(op) {
            continue;
        }
        let Control::Branch(branch) = module.control(op) else { continue };
        for counter in branch.counted.into_iter().flat_map(|counted| counted.counters) {
            if let Formula::Operand(index) = counter.step
                && let step = module.operands(op)[index]
                && let Some(number) = known_int(module, step)
                    .filter(|number| number.is_zero() || number.is_negative())
                && let Some(one) =
                    pool.in_place_of(module, step, &Constant::Int(Int::one(number.width())))
            {
                module.set_operand(op, index, one);
            }
        }
    }
}
