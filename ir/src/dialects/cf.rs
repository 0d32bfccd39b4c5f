//! Branches between blocks, and assertions.

use regionflow_framework::{Control, Edge, Effects, Guard, Int, Target};

use super::operand_lists::{
    case_values_attr, parse_case_value, parse_destination, print_destination,
};
use super::shared::require;
use crate::define::{
    AttrRule, Check, Dialect, Directive, OpDef, Parser, Printer, Traits, TypeRule,
};
use crate::limits::MAX_INTEGER_WIDTH;
use crate::{Module, Op, Result, Type, TypeKind};

pub(super) fn dialect() -> Dialect {
    let assert = OpDef::new("cf.assert")
        .operand("arg", TypeRule::BOOL)
        .attr("msg", AttrRule::STRING)
        .format("$arg `,` $msg attr-dict")
        .control(|_, op| Control::edges([Edge::to(Target::After(op)).when(Guard::if_true(0))]))
        .effects(|_, _| Effects { observable: true, may_not_return: true, ..Effects::pure() });
    let jump = OpDef::new("cf.br")
        .traits(Traits::VARIADIC)
        .operands("operands", TypeRule::Any)
        .successor("dest")
        .format("$dest (`(` $operands^ `:` type($operands) `)`)? attr-dict")
        .control(|m, op| Control::edges([edge(m, op, 0).forwarding(0..m.operands(op).len())]))
        .pure();
    Dialect::new("cf").ops([assert, jump, conditional_branch(), switch()])
}

fn edge(module: &Module, op: Op, successor: usize) -> Edge {
    Edge::to(Target::Block(module.successors(op)[successor]))
}

fn conditional_branch() -> OpDef {
    OpDef::new("cf.cond_br")
        .traits(Traits::VARIADIC)
        .jump("cf.br")
        .operand("condition", TypeRule::BOOL)
        .operands("then", TypeRule::Any)
        .operands("else", TypeRule::Any)
        .attr("branch_weights", AttrRule::int_array(Type::I32).optional())
        .successor("trueDest")
        .successor("falseDest")
        .traits(Traits::SEGMENTED)
        .format(
            "$condition (`weights` `(` $branch_weights^ `)`)? `,` \
             $trueDest (`(` $then^ `:` type($then) `)`)? `,` \
             $falseDest (`(` $else^ `:` type($else) `)`)? attr-dict",
        )
        .control(|m, op| {
            let taken = m.operand_range(op, "then");
            let other = taken.end..m.operands(op).len();
            Control::edges([
                edge(m, op, 0).forwarding(taken).when(Guard::if_true(0)),
                edge(m, op, 1).forwarding(other).when(Guard::if_false(0)),
            ])
        })
        .pure()
}

fn switch() -> OpDef {
    let flag = TypeRule::Matches("an integer that a constant can be", |m, ty| {
        ty != Type::INDEX && m.int_width(ty).is_some_and(|width| width <= MAX_INTEGER_WIDTH)
    });
    OpDef::new("cf.switch").traits(Traits::VARIADIC).jump("cf.br")
        .operand("flag", flag)
        .operands("default", TypeRule::Any)
        .operands("cases", TypeRule::Any)
        .attr("case_values", AttrRule::ANY.optional())
        .attr("case_operand_segments", AttrRule::int_array(Type::I32))
        .successor("defaultDestination")
        .successors("caseDestinations")
        .traits(Traits::SEGMENTED)
        .directive(Directive { name: "Cases", parse: parse_cases, print: print_cases })
        .format("$flag `:` type($flag) `,` `[` custom<Cases>($case_values, $case_operand_segments) `\\n` `]` attr-dict")
        // Custom syntax makes a vector of the values, and reads each as 64 bits.
        .custom_if(|m, op| {
            let ty = m.attr(op, "case_values").and_then(|values| m.attr_type(values));
            ty.is_none_or(|ty| matches!(m.type_kind(ty), TypeKind::Vector { shape, .. } if shape.len() == 1))
                && case_values(m, op).iter().all(|value| value.to_i64().is_some())
        })
        .check(check_switch)
        .control(|m, op| {
            let values = case_values(m, op);
            let default = edge(m, op, 0).forwarding(m.operand_range(op, "default"));
            let default = default.when(Guard::IsNoneOf(0, values.clone()));
            let cases = values.into_iter().zip(case_operands(m, op)).enumerate();
            let cases = cases.map(|(case, (value, operands))| {
                edge(m, op, case + 1).forwarding(operands).when(Guard::Is(0, value))
            });
            Control::edges(std::iter::once(default).chain(cases))
        })
        .pure()
}

fn case_sizes(module: &Module, op: Op) -> &[i64] {
    module
        .attr(op, "case_operand_segments")
        .and_then(|sizes| module.as_int_array(sizes))
        .unwrap_or_default()
}

/// For each case, the positions of its operands.
fn case_operands(module: &Module, op: Op) -> impl Iterator<Item = std::ops::Range<usize>> {
    case_sizes(module, op).iter().scan(module.operand_range(op, "cases").start, |next, &size| {
        let start = std::mem::replace(next, *next + size as usize);
        Some(start..*next)
    })
}

fn case_values(module: &Module, op: Op) -> Vec<Int> {
    let stored = module.attr(op, "case_values").and_then(|values| module.dense_ints(values));
    stored.unwrap_or_default().into_iter().cycle().take(module.successors(op).len() - 1).collect()
}

fn check_switch(module: &Module, op: Op) -> Check {
    let (cases, sizes) = (module.successors(op).len() - 1, case_sizes(module, op));
    let covered = sizes.len() == cases
        && sizes.iter().all(|&size| size >= 0)
        && sizes.iter().sum::<i64>() == module.group(op, "cases").len() as i64;
    require(covered, "needs 'case_operand_segments' that divide its operands among its cases")?;
    let Some(values) = module.attr(op, "case_values") else {
        return require(cases == 0, "needs 'case_values'");
    };
    let fits = module.attr_type(values).is_some_and(|ty| {
        module.element_type(ty) == module.value_type(module.operands(op)[0])
            && module.element_count(ty) == Some(cases as u64)
    });
    require(
        fits && case_values(module, op).len() == cases,
        "needs one value of the flag's type for each case",
    )
}

fn parse_cases(parser: &mut Parser<'_>, _: &[&str]) -> Result<()> {
    let element = parser.group_types("flag")[0];
    let Some(width) =
        parser.module().int_width(element).filter(|&width| width <= MAX_INTEGER_WIDTH)
    else {
        return Err(
            parser.op_error(format!("needs an integer flag of at most {MAX_INTEGER_WIDTH} bits"))
        );
    };
    parser.expect_keyword("default")?;
    parser.expect(":")?;
    parse_destination(parser, "default")?;
    let (mut values, mut sizes) = (Vec::new(), Vec::new());
    while parser.eat(",") {
        values.push(parse_case_value(parser, width)?);
        parser.expect(":")?;
        sizes.push(parse_destination(parser, "cases")?);
    }
    let sizes = parser.module().int_array_attr(Type::I32, &sizes);
    parser.set_attr("case_operand_segments", sizes);
    if let Some(values) = case_values_attr(parser.module(), element, &values) {
        parser.set_attr("case_values", values);
    }
    Ok(())
}

fn print_cases(printer: &mut Printer<'_>, op: Op, _: &[&str]) {
    let module = printer.module();
    let blocks = module.successors(op);
    printer.newline();
    printer.text("  default: ");
    print_destination(printer, blocks[0], module.group(op, "default"));
    for ((value, operands), &block) in
        case_values(module, op).iter().zip(case_operands(module, op)).zip(&blocks[1..])
    {
        printer.text(",");
        printer.newline();
        printer.text("  ");
        let value = if value.width() == 1 { value.resize_unsigned(64) } else { value.clone() };
        printer.integer(value.to_i64().unwrap_or_default());
        printer.text(": ");
        print_destination(printer, block, &module.operands(op)[operands]);
    }
}
