//! `linalg.map` and `linalg.reduce`, whose body may be written as the name of one op.
//!
//! ```text
//! linalg.reduce { arith.addi } ins(...) outs(...) dimensions = [0]
//! linalg.reduce ins(...) outs(...) dimensions = [0] (%in: i32, %out: i32) { ... }
//! ```

use super::body::argument_type;
use super::loops::{Indexing, structured, with_one_output};
use super::syntax::{OPERANDS, OUTPUT_TENSORS, imply_body, returns_outputs};
use crate::define::{Directive, EntryArguments, OpDef, Parser, Printer, Traits};
use crate::dialects::mixed::NUMBERS;
use crate::dialects::shared::{entry, require};
use crate::{Attr, Module, NewOp, Op, Result, Value};

const REDUCE: &str = "linalg.reduce";
const DIMENSIONS: &str = "dimensions";

pub(super) fn ops() -> [OpDef; 2] {
    let map = with_one_output("linalg.map", Indexing::Pointwise).format("custom<Payload>()");
    let reduce = structured(REDUCE, Indexing::Reducing)
        .attr(DIMENSIONS, NUMBERS)
        .format("custom<Payload>($dimensions)")
        .check(|m, op| require(!m.operands(op).is_empty(), "needs an input and an output"));
    let syntax = Directive { name: "Payload", parse, print };
    [map, reduce]
        .map(|def| def.traits(Traits::CAPTURES).directive(syntax).custom_if(returns_outputs))
}

/// What the one op takes from the body's arguments: the inputs, after the output in a reduction.
fn payload_operands(is_reduction: bool, arguments: &[Value]) -> Vec<Value> {
    let Some((&output, inputs)) = arguments.split_last() else { return Vec::new() };
    is_reduction.then_some(output).into_iter().chain(inputs.iter().copied()).collect()
}

fn parse(parser: &mut Parser<'_>, names: &[&'static str]) -> Result<()> {
    let is_reduction = names == [DIMENSIONS];
    let payload = parser.eat("{").then(|| parse_payload(parser)).transpose()?;
    (OPERANDS.parse)(parser, &[])?;
    (OUTPUT_TENSORS.parse)(parser, &[])?;
    if is_reduction {
        parser.expect_keyword(DIMENSIONS)?;
        parser.expect("=")?;
        parser.declared_attr(DIMENSIONS)?;
    }
    parser.attr_dict()?;
    let Some((name, attrs)) = payload else {
        let arguments = parser.list("(", ")", Parser::typed_argument)?;
        return parser.region("body", &arguments).map(drop);
    };
    imply_body(parser, |body| {
        let arguments = body.arguments();
        let results = [body.type_of(*arguments.last().ok_or("needs an output")?)];
        let operands = payload_operands(is_reduction, &arguments);
        let op = body.append(NewOp::new(name).operands(&operands).results(&results));
        for entry in body.module.entries(attrs).to_vec() {
            let key = body.module.ident_text(entry.name).to_owned();
            match body.module.op_def(op).and_then(|def| def.attr_index(&key)) {
                Some(_) => body.module.set_attr(op, &key, entry.value),
                None => body.module.set_discardable_attr(op, &key, entry.value),
            }
        }
        Ok(body.module.results(op)[0])
    })
}

/// Takes `name {attributes} }`.
fn parse_payload<'a>(parser: &mut Parser<'a>) -> Result<(&'a str, Attr)> {
    let name = parser.word("the name of an op")?;
    let attrs = if parser.at("{") { parser.dictionary()? } else { Attr::EMPTY };
    parser.expect("}").map(|()| (name, attrs))
}

fn print(printer: &mut Printer<'_>, op: Op, names: &[&'static str]) {
    let module = printer.module();
    let payload = payload(module, op);
    if let Some((name, attrs)) = payload {
        printer.text("{ ");
        printer.text(name);
        if attrs != Attr::EMPTY {
            printer.text(" ");
            printer.dictionary(attrs);
        }
        printer.text(" } ");
    }
    (OPERANDS.print)(printer, op, &[]);
    if names == [DIMENSIONS] {
        printer.text(" dimensions = ");
        printer.declared_attr(op, DIMENSIONS);
    }
    printer.attr_dict(op);
    if payload.is_none() {
        let arguments = module.arguments(entry(module, op, 0));
        printer.delimited(" (", ") ", arguments, |printer, &each| printer.typed_argument(each));
        printer.region(module.regions(op)[0], EntryArguments::InHeader);
    }
}

/// The name and the attributes of the one op that stands for the body of `op`, if there is one.
fn payload(module: &Module, op: Op) -> Option<(&str, Attr)> {
    let block = entry(module, op, 0);
    let (only, last) = (module.first_op(block)?, module.last_op(block)?);
    let (arguments, name) = (module.arguments(block), module.op_name(only));
    let attrs = match (module.properties(only), module.attributes(only)) {
        (Attr::EMPTY, attributes) => attributes,
        (properties, Attr::EMPTY) if module.op_def(only).is_some() => properties,
        _ => return None,
    };
    let is_plain = |each: char| each.is_ascii_alphanumeric() || "._".contains(each);
    let elements =
        module.operands(op).iter().map(|&it| argument_type(module, module.value_type(it)));
    let is_implied = module.next_op(only) == Some(last)
        && name.starts_with(char::is_alphabetic)
        && name.chars().all(is_plain)
        && module.regions(only).is_empty()
        && elements.eq(module.value_types(arguments))
        && module.operands(only) == payload_operands(module.op_name(op) == REDUCE, arguments)
        && module.value_types(module.results(only)) == [module.value_type(*arguments.last()?)]
        && module.operands(last) == module.results(only)
        && module.attributes(last) == Attr::EMPTY;
    is_implied.then_some((name, attrs))
}
