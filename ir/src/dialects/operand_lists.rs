//! Lists of operands that an attribute divides, as among the cases of a switch.

use crate::define::{Parser, Printer};
use crate::{Attr, Block, Module, Op, Result, Type, TypeKind, Value};

/// Takes `(%a, %b : types)` or `()`, appends the operands to `group`, and counts them.
pub(super) fn parse_typed_operands(parser: &mut Parser<'_>, group: &str) -> Result<i64> {
    let before = parser.operand_count(group);
    parser.expect("(")?;
    if !parser.at(")") {
        parser.separated(|parser| parser.operand(group))?;
        parser.expect(":")?;
        let types = parser.types()?;
        parser.add_types(group, &types);
    }
    parser.expect(")")?;
    Ok((parser.operand_count(group) - before) as i64)
}

/// Writes `(%a, %b : types)` or `()`.
pub(super) fn print_typed_operands(printer: &mut Printer<'_>, operands: &[Value]) {
    printer.text("(");
    if !operands.is_empty() {
        printer.values(operands);
        printer.text(" : ");
        printer.value_types(operands);
    }
    printer.text(")");
}

/// The operands of `group` in runs of the lengths that the attribute `sizes` gives, if they add up.
pub(super) fn divided<'m>(
    module: &'m Module,
    op: Op,
    group: &str,
    sizes: &str,
) -> Option<Vec<&'m [Value]>> {
    let mut rest = module.group(op, group);
    let sizes = module.as_int_array(module.attr(op, sizes)?)?.iter();
    let runs: Option<_> =
        sizes.map(|&size| rest.split_off(..usize::try_from(size).ok()?)).collect();
    runs.filter(|_| rest.is_empty())
}

/// The values of a switch's cases as a vector, if there are any.
pub(super) fn case_values_attr(module: &mut Module, element: Type, values: &[i64]) -> Option<Attr> {
    values.first()?;
    let (shape, scalable) = ([values.len() as i64][..].into(), [false][..].into());
    let ty = module.intern_type(TypeKind::Vector { shape, scalable, element });
    let values = values.iter().map(|&value| module.i64_attr(element, value)).collect();
    Some(module.dense_attr(ty, values))
}

/// Writes `^block`, or `^block(%a, %b : types)`.
pub(super) fn print_destination(printer: &mut Printer<'_>, block: Block, operands: &[Value]) {
    printer.successor(block);
    if !operands.is_empty() {
        print_typed_operands(printer, operands);
    }
}

/// Takes what [`print_destination`] writes, appends the operands to `group`, and counts them.
pub(super) fn parse_destination(parser: &mut Parser<'_>, group: &str) -> Result<i64> {
    parser.successor()?;
    if parser.at("(") { parse_typed_operands(parser, group) } else { Ok(0) }
}

/// Takes the value of a case of a switch on `width` bits.
pub(super) fn parse_case_value(parser: &mut Parser<'_>, width: u32) -> Result<i64> {
    // It is extended from 64 bits with its sign, which would change a larger one.
    if width > 64 { parser.integer() } else { Ok(parser.integer::<i128>()? as i64) }
}
