//! The `arith-int-range-narrowing` pass.
//!
//! A narrowed value changes its type in place, and an extension after it serves its old users. A
//! narrowed operand is truncated before its op, unless it is a constant or such an extension.

mod plan;

use regionflow_analyses::Ranges;
use regionflow_framework::handle::Table;
use regionflow_framework::{Constant, IntOp, Meaning, Program, ValueType};
use regionflow_ir::define::Traits;
use regionflow_ir::{Block, Module, NewOp, Op, OpPoint, Type, Use, Value, ValueDef};
use rustc_hash::FxHashMap;

use self::plan::{Extension, Narrow, Plan};
use crate::constants::ConstantPool;
use crate::flow::known_int;
use crate::structure::is_computation;
use crate::{PassContext, PassOptions};

/// The widths that values may be given, from the narrowest up.
pub(crate) struct Widths(Vec<u32>);

impl Widths {
    pub fn read(options: &mut PassOptions<'_>) -> Result<Self, String> {
        let mut widths: Vec<u32> = options.list("int-bitwidths-supported")?;
        if let Some(width) = widths.iter().find(|width| !(1..=ValueType::MAX_WIDTH).contains(width))
        {
            return Err(format!("the width {width} is not from 1 to {}", ValueType::MAX_WIDTH));
        }
        widths.sort_unstable();
        Ok(Self(widths))
    }
}

/// Moves arithmetic and loops to the narrowest of `widths` that holds their values.
pub(crate) fn narrow(module: &mut Module, context: &mut PassContext<'_>, widths: &Widths) {
    let solution = context.solve(module, Ranges);
    let Plan { values, mut operands } = Plan::new(module, context.roots(), &solution, &widths.0);
    context.discard(solution);
    // A truncation serves later ops of its block too, so they must come in order.
    let mut place = Table::<Op, u32>::filled(module.op_count(), 0);
    context.ops(module).zip(0..).for_each(|(op, position)| place[op] = position);
    operands.sort_by_key(|(each, _)| place[each.op]);

    let mut casts = Casts::default();
    let mut stand_ins = Table::<Value, Option<Value>>::filled(module.value_count(), None);
    let mut extensions = Vec::new();
    // Backwards, so that the extensions of one op's results end up in order.
    for &(value, narrow) in values.iter().rev() {
        let extension = retype(module, value, narrow);
        stand_ins[value] = Some(module.results(extension)[0]);
        extensions.push((extension, value));
    }
    module.replace_operands(|value| *stand_ins.get(value)?);
    for &(extension, value) in &extensions {
        module.set_operands(extension, &[value]);
    }
    let mut old_operands = Vec::new();
    for (Use { op, index }, width) in operands {
        let old = module.operands(op)[index];
        let new = casts.truncated(module, op, old, width);
        module.set_operand(op, index, new);
        old_operands.push(old);
    }
    for value in old_operands.into_iter().chain(stand_ins.values().iter().flatten().copied()) {
        if let Some(op) = module.defining_op(value).filter(|&op| module.results(op).len() == 1)
            && !module.is_erased(op)
            && !module.has_uses(value)
            && is_computation(module, op)
        {
            module.erase_op(op);
        }
    }
}

/// Gives `value` its narrow type, and returns an extension to the old one that has no operand yet.
fn retype(module: &mut Module, value: Value, Narrow { width, extension }: Narrow) -> Op {
    let wide = module.value_type(value);
    let narrow = with_width(module, wide, width);
    module.set_value_type(value, narrow);
    let (point, origin) = match module.value_def(value) {
        ValueDef::Result(op, _) => (OpPoint::After(op), Some(op)),
        ValueDef::Argument(block, _) => (OpPoint::Start(block), module.block_op(block)),
    };
    // What did not overflow as signed, or as unsigned, may do so in fewer bits.
    if let Some(op) =
        module.defining_op(value).filter(|&op| module.attr(op, "overflowFlags").is_some())
    {
        let none = match module.has_traits(op, Traits::OVERFLOW_FLAGS) {
            true => module.i64_attr(Type::I32, 0),
            false => module.opaque_attr("#arith.overflow<none>"),
        };
        module.set_attr(op, "overflowFlags", none);
    }
    let name = match (extension, is_index(module, wide)) {
        (Extension::Sign, true) => "arith.index_cast",
        (Extension::Zero, true) => "arith.index_castui",
        (Extension::Sign, false) => "arith.extsi",
        (Extension::Zero, false) => "arith.extui",
    };
    let op = module.create_op(point, NewOp::new(name).results(&[wide]));
    origin.inspect(|&origin| module.copy_location(origin, op));
    op
}

#[derive(Default)]
struct Casts {
    constants: ConstantPool,
    made: FxHashMap<(Option<Block>, Value, u32), Value>,
}

impl Casts {
    /// The low `width` bits of `value`, for `user` to read.
    fn truncated(&mut self, module: &mut Module, user: Op, value: Value, width: u32) -> Value {
        let (block, wide) = (module.parent_block(user), module.value_type(value));
        let ty = with_width(module, wide, width);
        if let Some((number, block)) = known_int(module, value).zip(block)
            && let number = Constant::Int(number.resize_unsigned(width))
            && let Some(constant) = self.constants.get(module, block, user, &number, ty)
        {
            return constant;
        }
        let truncation = if is_index(module, wide) { "arith.index_castui" } else { "arith.trunci" };
        let (name, source) = match extended(module, value) {
            Some((_, source, from)) if from == width => return source,
            Some((extension, source, from)) => {
                (if from < width { extension } else { "arith.trunci" }, source)
            }
            None => (truncation, value),
        };
        *self.made.entry((block, value, width)).or_insert_with(|| {
            let (operands, results) = ([source], [ty]);
            let cast = NewOp::new(name).operands(&operands).results(&results).located_at(user);
            let cast = module.create_op(OpPoint::Before(user), cast);
            module.results(cast)[0]
        })
    }
}

/// If `value` extends a narrower integer: the op that does so between integers, that value, and its width.
fn extended(module: &Module, value: Value) -> Option<(&'static str, Value, u32)> {
    let op = module.defining_op(value).filter(|&op| module.has_traits(op, Traits::ANY_WIDTH))?;
    let name = match module.meaning(op, 0) {
        Meaning::Int(IntOp::ResizeS, _) => "arith.extsi",
        Meaning::Int(IntOp::ResizeU, _) => "arith.extui",
        _ => return None,
    };
    let source = module.operands(op)[0];
    let [from, to] = [source, value].map(|each| ValueType::of(module, each).width());
    (from? < to? && from? > 0 && !is_index(module, module.value_type(source)))
        .then_some((name, source, from?))
}

fn is_index(module: &Module, ty: Type) -> bool {
    module.element_type(ty) == Type::INDEX
}

fn with_width(module: &mut Module, ty: Type, width: u32) -> Type {
    let element = module.int_type(width);
    module.with_element_type(ty, element)
}
