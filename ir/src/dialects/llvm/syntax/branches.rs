//! The lists of successors of `switch` and `indirectbr`.

use crate::define::{Directive, Parser, Printer};
use crate::dialects::llvm::branches::case_values;
use crate::dialects::operand_lists::{
    case_values_attr, divided, parse_case_value, parse_destination, print_destination,
};
use crate::limits::MAX_INTEGER_WIDTH;
use crate::{Module, Op, Result, Type, TypeKind};

/// `[1: ^a, 2: ^b(%x : i32)]`
pub(super) const CASES: Directive =
    Directive { name: "Cases", parse: parse_cases, print: print_cases };

/// `[^a, ^b(%x : i32)]`
pub(super) const TARGETS: Directive = Directive {
    name: "Targets",
    parse: |parser, _| {
        let sizes = parser.list("[", "]", |parser| parse_destination(parser, "forwarded"))?;
        let sizes = parser.module().int_array_attr(Type::I32, &sizes);
        parser.set_attr("indbr_operand_segments", sizes);
        Ok(())
    },
    print: |printer, op, _| {
        let module = printer.module();
        let operands = divided(module, op, "forwarded", "indbr_operand_segments");
        let targets = module.successors(op).iter().zip(operands.unwrap_or_default());
        printer.delimited("[", "]", targets, |printer, (&block, operands)| {
            print_destination(printer, block, operands);
        });
    },
};

fn parse_cases(parser: &mut Parser<'_>, _: &[&str]) -> Result<()> {
    let element = parser.group_types("selector")[0];
    let Some(width) =
        parser.module().int_width(element).filter(|&width| width <= MAX_INTEGER_WIDTH)
    else {
        let problem = format!("needs an integer of at most {MAX_INTEGER_WIDTH} bits to branch on");
        return Err(parser.op_error(problem));
    };
    let mut values = Vec::new();
    let sizes = parser.list("[", "]", |parser| {
        values.push(parse_case_value(parser, width)?);
        parser.expect(":")?;
        parse_destination(parser, "forwarded")
    })?;
    let sizes = parser.module().int_array_attr(Type::I32, &sizes);
    parser.set_attr("case_operand_segments", sizes);
    if let Some(values) = case_values_attr(parser.module(), element, &values) {
        parser.set_attr("case_values", values);
    }
    Ok(())
}

fn print_cases(printer: &mut Printer<'_>, op: Op, _: &[&str]) {
    let module = printer.module();
    let blocks = &module.successors(op)[1..];
    let values = case_values(module, op, blocks.len()).unwrap_or_default();
    let operands = divided(module, op, "forwarded", "case_operand_segments").unwrap_or_default();
    printer.text("[");
    for (case, ((value, &block), operands)) in values.iter().zip(blocks).zip(operands).enumerate() {
        printer.text(if case > 0 { "," } else { "" });
        printer.newline();
        printer.text("  ");
        printer.integer(value.to_i64().unwrap_or_default());
        printer.text(": ");
        print_destination(printer, block, operands);
    }
    printer.newline();
    printer.text("]");
}

/// Custom syntax makes a vector of the values, and reads each as 64 bits.
pub(crate) fn cases_can_be_spelled(module: &Module, op: Op) -> bool {
    let ty = module.attr(op, "case_values").and_then(|values| module.attr_type(values));
    let values = case_values(module, op, module.successors(op).len().saturating_sub(1));
    ty.is_none_or(|ty| matches!(module.type_kind(ty), TypeKind::Vector { .. }))
        && values.is_some_and(|values| values.iter().all(|value| value.to_i64().is_some()))
}

pub(crate) fn targets_can_be_spelled(module: &Module, op: Op) -> bool {
    let operands = divided(module, op, "forwarded", "indbr_operand_segments");
    operands.is_some_and(|runs| runs.len() == module.successors(op).len())
}
