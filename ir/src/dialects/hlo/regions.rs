//! The syntax of the ops with regions.

use super::types::assign;
use crate::define::{Directive, EntryArguments, OpDef, Parser, Printer};
use crate::dialects::shared::{entry_arguments, parse_assignments, print_assignments};
use crate::{Attr, BlockPoint, Module, NewOp, Op, OpPoint, Region, Result, Type, Value};

/// ```text
/// (%i = %start) : tensor<i32>
/// cond { ... } do { ... }
/// ```
pub(super) const WHILE: Directive =
    Directive { name: "While", parse: parse_while, print: print_while };

/// ```text
/// (%x init: %zero) applies stablehlo.add across dimensions = [0] : (T, E) -> R
/// (%x init: %zero) across dimensions = [0] : (T, E) -> R reducer(%a: E, %b: E) { ... }
/// ```
pub(super) const REDUCE: Directive =
    Directive { name: "Reduce", parse: parse_reduce, print: print_reduce };

/// No text: the results of a `chlo.scan` end in one for each initial value.
pub(super) const SCAN_RESULTS: Directive = Directive {
    name: "ScanResults",
    parse: |parser, name| {
        let carried = parser.operand_count("inits");
        let outputs = parser.group_types("outputs").len().checked_sub(carried);
        let outputs = outputs.ok_or_else(|| parser.op_error("needs a result for each init"))?;
        let sizes = parser.module().int_array_attr(Type::I32, &[outputs as i64, carried as i64]);
        parser.set_attr(name[0], sizes);
        Ok(())
    },
    print: |_, _, _| {},
};

/// The ops that may follow `applies`.
const COMMUTATIVE: [&str; 7] = [
    "stablehlo.add",
    "stablehlo.and",
    "stablehlo.maximum",
    "stablehlo.minimum",
    "stablehlo.multiply",
    "stablehlo.or",
    "stablehlo.xor",
];
const RETURN: &str = "stablehlo.return";

/// The syntax has one list of types for the operands, the results and both regions.
pub(super) fn while_op() -> OpDef {
    OpDef::loose("stablehlo.while").custom_if(|module, op| {
        let types = module.value_types(module.operands(op));
        let arguments = module.regions(op).iter().map(|&region| entry_arguments(module, region));
        arguments.chain([module.results(op)]).all(|values| module.value_types(values) == types)
    })
}

fn parse_while(parser: &mut Parser<'_>, _: &[&str]) -> Result<()> {
    let mut arguments = parse_assignments(parser, "initial")?;
    if !arguments.is_empty() {
        parser.expect(":")?;
        let types = parser.types()?;
        assign(parser, &["initial", "finals"], &types, &types)?;
        arguments.iter_mut().zip(types).for_each(|(argument, ty)| argument.ty = ty);
    }
    parser.attr_dict_with_keyword()?;
    for (keyword, region) in [("cond", "test"), ("do", "body")] {
        parser.expect_keyword(keyword)?;
        parser.region(region, &arguments)?;
    }
    Ok(())
}

fn print_while(printer: &mut Printer<'_>, op: Op, _: &[&str]) {
    let module = printer.module();
    let (&[test, body], initial) = (module.regions(op), module.operands(op)) else { return };
    print_assignments(printer, entry_arguments(module, body), initial);
    if !initial.is_empty() {
        printer.text(" : ");
        printer.value_types(initial);
    }
    printer.attr_dict_with_keyword(op);
    printer.newline();
    printer.text("cond ");
    printer.region(test, EntryArguments::InHeader);
    printer.text(" do ");
    printer.region(body, EntryArguments::InHeader);
}

fn parse_reduce(parser: &mut Parser<'_>, _: &[&str]) -> Result<()> {
    parser.separated(|parser| {
        parser.expect("(")?;
        parser.operand("inputs")?;
        parser.expect_keyword("init")?;
        parser.expect(":")?;
        parser.operand("inits")?;
        parser.expect(")")
    })?;
    let applied = parser.eat_keyword("applies").then(|| parser.keyword_among(&COMMUTATIVE));
    let applied = applied.transpose()?;
    parser.expect_keyword("across")?;
    parser.expect_keyword("dimensions")?;
    parser.expect("=")?;
    parser.declared_attr("dimensions")?;
    parser.attr_dict()?;
    parser.expect(":")?;
    let ty = parser.function_type()?;
    let signature = parser.module().as_function_type(ty).cloned().unwrap_or_default();
    assign(parser, &["inputs", "inits", "outputs"], &signature.inputs, &signature.results)?;
    match applied {
        Some(applied) => add_body(parser, COMMUTATIVE[applied], signature.inputs[0]),
        None => parse_reducer(parser),
    }
}

/// Each pair of parentheses holds the two arguments that belong to one input.
fn parse_reducer(parser: &mut Parser<'_>) -> Result<()> {
    parser.expect_keyword("reducer")?;
    let (mut left, mut right) = (Vec::new(), Vec::new());
    while parser.eat("(") {
        left.push(parser.typed_argument()?);
        parser.expect(",")?;
        right.push(parser.typed_argument()?);
        parser.expect(")")?;
    }
    if left.len() != parser.operand_count("inputs") {
        return Err(parser.op_error("needs a pair of arguments for each input"));
    }
    parser.region("body", &[left, right].concat()).map(drop)
}

/// Makes the body that `applies` stands for.
fn add_body(parser: &mut Parser<'_>, name: &str, input: Type) -> Result<()> {
    let (op, region) = (parser.current_op(), parser.new_region("body"));
    let module = parser.module();
    let scalar = module.type_from_text("tensor<i1>").expect("it is a type");
    let scalar = module.with_element_type(scalar, module.element_type(input));
    let block = module.create_block(BlockPoint::End(region), &[scalar; 2]);
    let (arguments, results) = (module.arguments(block).to_vec(), [scalar]);
    let applied = NewOp::new(name).operands(&arguments).results(&results);
    let applied = module.create_op(OpPoint::End(block), applied.located_at(op));
    let result = module.results(applied).to_vec();
    module.create_op(OpPoint::End(block), NewOp::new(RETURN).operands(&result).located_at(op));
    Ok(())
}

/// The name to write after `applies`, if that would be read as this very body.
fn applied_op(module: &Module, op: Op, body: Region) -> Option<&str> {
    let block = module.entry_block(body).filter(|&entry| module.last_block(body) == Some(entry))?;
    let &[applied, last] = &module.ops(block).take(3).collect::<Vec<_>>()[..] else { return None };
    let (arguments, results) = (module.arguments(block), module.results(applied));
    let element = module.element_type(module.value_type(*module.operands(op).first()?));
    let is_scalar = |&value: &Value| {
        let ty = module.value_type(value);
        module.shape(ty) == Some(&[]) && module.element_type(ty) == element
    };
    let is_bare = |op| module.attributes(op) == Attr::EMPTY && module.properties(op) == Attr::EMPTY;
    let is_exact = (arguments.len(), results.len()) == (2, 1)
        && module.operands(applied) == arguments
        && (module.op_name(last), module.operands(last)) == (RETURN, results)
        && arguments.iter().chain(results).all(is_scalar)
        && is_bare(applied)
        && is_bare(last);
    Some(module.op_name(applied)).filter(|name| is_exact && COMMUTATIVE.contains(name))
}

fn print_reduce(printer: &mut Printer<'_>, op: Op, _: &[&str]) {
    let module = printer.module();
    let &[body] = module.regions(op) else { return };
    printer.separated(pairs(module.operands(op)), |printer, (input, init)| {
        printer.text("(");
        printer.value(input);
        printer.text(" init: ");
        printer.value(init);
        printer.text(")");
    });
    let applied = applied_op(module, op, body);
    if let Some(name) = applied {
        printer.text(&format!(" applies {name}"));
    }
    printer.text(" across dimensions = ");
    printer.declared_attr(op, "dimensions");
    printer.attr_dict(op);
    printer.text(" : ");
    printer.functional_type(module.operands(op), module.results(op));
    if applied.is_none() {
        printer.newline();
        printer.text(" reducer");
        for (left, right) in pairs(entry_arguments(module, body)) {
            printer.delimited("(", ") ", [left, right], Printer::typed_argument);
        }
        printer.region(body, EntryArguments::InHeader);
    }
}

/// Each of the first half of `values`, with its partner in the second.
fn pairs(values: &[Value]) -> impl Iterator<Item = (Value, Value)> {
    let (first, second) = values.split_at(values.len() / 2);
    first.iter().copied().zip(second.iter().copied())
}
