//! Syntax, checks and descriptions that several dialects have in common.

use regionflow_framework::{Constant, Effects, Int, IntOp, Meaning, Program};

use crate::define::{Argument, Check, Directive, Parser, Printer, Traits};
use crate::{Attr, Block, Module, NewOp, Op, OpPoint, Region, Result, Type, Value};

/// `custom<Arrow>($results)`: `-> (types)`, if there are any.
pub(super) const ARROW: Directive = Directive {
    name: "Arrow",
    parse: |parser, names| {
        parser.optional_arrow_types().map(|types| parser.add_types(names[0], &types))
    },
    print: |printer, op, names| {
        let results = printer.module().group(op, names[0]);
        if !results.is_empty() {
            printer.text("-> (");
            printer.value_types(results);
            printer.text(")");
        }
    },
};

/// As [`ARROW`], but `custom<ResultTypes>($results)` has no parentheses round a single type.
pub(super) const RESULT_TYPES: Directive = Directive {
    name: "ResultTypes",
    parse: ARROW.parse,
    print: |printer, op, names| {
        let module = printer.module();
        let results = module.group(op, names[0]);
        if !results.is_empty() {
            printer.text("-> ");
            printer.result_types(results.iter().map(|&result| module.value_type(result)));
        }
    },
};

/// Takes `(%argument = %operand, ...)`, and appends the operands to `group`. The arguments have no
/// types yet.
pub(super) fn parse_assignments<'a>(
    parser: &mut Parser<'a>,
    group: &str,
) -> Result<Vec<Argument<'a>>> {
    parser.list("(", ")", |parser| {
        let argument = parser.argument(Type::NONE)?;
        parser.expect("=")?;
        parser.operand(group).map(|()| argument)
    })
}

/// Gives each argument its type.
pub(super) fn assign_types(
    parser: &Parser<'_>,
    arguments: &mut [Argument<'_>],
    types: &[Type],
) -> Result<()> {
    if arguments.len() != types.len() {
        let values = crate::counted(arguments.len(), "initial value");
        return Err(
            parser.op_error(format!("has {values}, but {}", crate::counted(types.len(), "type")))
        );
    }
    arguments.iter_mut().zip(types).for_each(|(argument, &ty)| argument.ty = ty);
    Ok(())
}

/// Writes `(%argument = %operand, ...)`.
pub(super) fn print_assignments(
    printer: &mut Printer<'_>,
    arguments: &[Value],
    operands: &[Value],
) {
    printer.delimited(
        "(",
        ")",
        arguments.iter().zip(operands),
        |printer, (&argument, &operand)| {
            printer.value(argument);
            printer.text(" = ");
            printer.value(operand);
        },
    );
}

/// Takes `iter_args(%a = %x) -> type`, if that is next, for the groups `inits` and `results`.
pub(super) fn parse_iter_args<'a>(parser: &mut Parser<'a>) -> Result<Vec<Argument<'a>>> {
    if !parser.eat_keyword("iter_args") {
        return Ok(Vec::new());
    }
    let mut arguments = parse_assignments(parser, "inits")?;
    let types = parser.optional_arrow_types()?;
    assign_types(parser, &mut arguments, &types)?;
    parser.add_types("results", &types);
    Ok(arguments)
}

/// Writes a space and `iter_args(%a = %x) -> (type)`, if the loop carries any `arguments`.
pub(super) fn print_iter_args(printer: &mut Printer<'_>, op: Op, arguments: &[Value]) {
    if !arguments.is_empty() {
        printer.text(" iter_args");
        print_assignments(printer, arguments, printer.module().group(op, "inits"));
        printer.text(" ");
        (ARROW.print)(printer, op, &["results"]);
    }
}

/// The first block of a region of `op` that is known to have one.
pub(super) fn entry(module: &Module, op: Op, region: usize) -> Block {
    module.entry_block(module.regions(op)[region]).expect("the region's rule requires a block")
}

/// The arguments of a region, which has none if it is empty.
pub(crate) fn entry_arguments(module: &Module, region: Region) -> &[Value] {
    module.entry_block(region).map_or(&[], |block| module.arguments(block))
}

/// Fails with `problem` unless `holds`.
pub(super) fn require(holds: bool, problem: &str) -> Check {
    if holds { Ok(()) } else { Err(problem.to_owned()) }
}

/// Checks that `values` have `types`. The message is like "has 2 `noun`s, but `owner` has 1".
pub(super) fn check_types(
    module: &Module,
    values: &[Value],
    noun: &str,
    types: &[Type],
    owner: &str,
) -> Check {
    if values.len() != types.len() {
        return Err(format!(
            "has {}, but {owner} has {}",
            crate::counted(values.len(), noun),
            types.len()
        ));
    }
    let mut pairs = values.iter().map(|&value| module.value_type(value)).zip(types).enumerate();
    match pairs.find(|&(_, (found, &wanted))| !module.types_match(found, wanted)) {
        Some((index, (found, &wanted))) => {
            let [found, wanted] = [found, wanted].map(|ty| module.type_text(ty));
            Err(format!("{noun} {index} is {found}, but {owner} has {wanted} there"))
        }
        None => Ok(()),
    }
}

/// The integer that a constant op gives as `value`.
pub(super) fn constant_int(module: &Module, value: Value) -> Option<Int> {
    let op = module.defining_op(value).filter(|&op| module.has_traits(op, Traits::CONSTANT))?;
    match module.meaning(op, 0) {
        Meaning::Constant(Constant::Int(number)) => Some(number),
        _ => None,
    }
}

/// The effects of an integer op: a division is undefined for a divisor of zero or minus one.
pub(super) fn int_effects(operation: IntOp) -> fn(&Module, Op) -> Effects {
    use IntOp::*;
    match operation {
        DivS | DivU | CeilDivS | CeilDivU | FloorDivS | RemS | RemU => |module, op| {
            // An index may be cut to 32 bits on the target.
            let divisor = constant_int(module, module.operands(op)[1]);
            let low = divisor.map(|divisor| divisor.resize_unsigned(divisor.width().min(32)));
            let may_be_undefined = low.is_none_or(|low| low.is_zero() || low.is_all_ones());
            Effects { may_be_undefined, ..Effects::pure() }
        },
        _ => |_, _| Effects::pure(),
    }
}

/// The effects of an op that touches no memory, and must stay where it is.
pub(super) fn observable(_: &Module, _: Op) -> Effects {
    Effects { observable: true, ..Effects::pure() }
}

/// Creates the op `name`, whose one result is its `value` attribute.
pub(super) fn constant_op(
    module: &mut Module,
    point: OpPoint,
    name: &str,
    value: Attr,
    ty: Type,
) -> Op {
    module.create_op(point, NewOp::new(name).results(&[ty]).properties(&[("value", value)]))
}
