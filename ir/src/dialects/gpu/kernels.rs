//! `gpu.func`, and the buffers that it and `gpu.launch` declare as further arguments of their body.

use regionflow_framework::{Callable, Callers, Control, Edge, Target};

use crate::define::{Argument, Directive, EntryArguments, OpDef, Parser, Printer, Traits};
use crate::dialects::shared::require;
use crate::dialects::signature::{
    Signature, can_show_part_attrs, part_attrs, print_parts, print_signature, signature,
};
use crate::{Attr, Module, Op, Result, Type, Value};

/// How many of the buffers are shared by a workgroup. The rest are private.
const SHARED_COUNT: &str = "workgroup_attributions";
const IS_KERNEL: &str = "gpu.kernel";

/// For each kind of buffer, its keyword and where a function keeps its attributes.
const BUFFERS: [(&str, &str); 2] =
    [("workgroup", "workgroup_attrib_attrs"), ("private", "private_attrib_attrs")];

pub(super) const KERNEL: Directive =
    Directive { name: "Kernel", parse: parse_function, print: print_function };

pub(super) fn ops() -> [OpDef; 2] {
    let function = OpDef::loose("gpu.func")
        .check(|module, op| require(module.regions(op).len() == 1, "needs one region"))
        .check(|module, op| require(signature(module, op).is_some(), "needs a 'function_type'"))
        .custom_if(|module, op| {
            let Some(signature) = signature(module, op) else { return false };
            let counts = [signature.inputs.len(), signature.results.len()];
            module.symbol_name_attr(op).is_some()
                && can_show_part_attrs(module, op, counts)
                && buffers(module, op, counts[0]).is_some()
        })
        .control(|module, op| {
            let results = signature(module, op).map_or(&[][..], |each| &each.results);
            Control::Callable(Callable {
                body: module.regions(op)[0],
                results: results.iter().map(|&ty| module.solver_type(ty)).collect(),
                callers: Callers::Unknown,
            })
        });
    let leave = OpDef::loose("gpu.return").traits(Traits::TERMINATOR).control(|module, op| {
        match module.parent_op(op).map(|parent| module.op_name(parent)) {
            Some("gpu.func") => {
                Control::edges([Edge::to(Target::Return).forwarding(0..module.operands(op).len())])
            }
            _ => Control::opaque(),
        }
    });
    [function, leave]
}

/// The buffers of each kind, which follow the `first` arguments of the op's body.
pub(super) fn buffers(module: &Module, op: Op, first: usize) -> Option<[&[Value]; 2]> {
    let all = module.arguments(module.entry_block(*module.regions(op).first()?)?).get(first..)?;
    let shared = module.attr(op, SHARED_COUNT).map_or(Some(0), |count| module.as_i64(count))?;
    all.split_at_checked(usize::try_from(shared).ok()?).map(Into::into)
}

/// Takes `workgroup(%a : type) private(%b : type)`, of which either may be absent. Only a
/// function allows attributes after a buffer.
pub(super) fn parse_buffers<'a>(
    parser: &mut Parser<'a>,
    arguments: &mut Vec<Argument<'a>>,
    allows_attrs: bool,
) -> Result<()> {
    for (keyword, attrs_name) in BUFFERS {
        let mut attrs = Vec::new();
        if parser.eat_keyword(keyword) {
            parser.delimited("(", ")", |parser| {
                arguments.push(parser.typed_argument()?);
                let has_attrs = allows_attrs && parser.at("{");
                attrs.push(if has_attrs { parser.dictionary()? } else { Attr::EMPTY });
                parser.argument_location(arguments.last_mut())
            })?;
        }
        if keyword == "workgroup" {
            let count = parser.module().i64_attr(Type::I64, attrs.len() as i64);
            parser.set_discardable_attr(SHARED_COUNT, count);
        }
        if attrs.iter().any(|&each| each != Attr::EMPTY) {
            let attrs = parser.module().array_attr(&attrs);
            parser.set_attr(attrs_name, attrs);
        }
    }
    Ok(())
}

pub(super) fn print_buffers(printer: &mut Printer<'_>, op: Op, first: usize) {
    let module = printer.module();
    for ((keyword, attrs), buffers) in
        BUFFERS.into_iter().zip(buffers(module, op, first).unwrap_or_default())
    {
        if !buffers.is_empty() {
            printer.text(" ");
            printer.text(keyword);
            let ty = |printer: &mut Printer<'_>, &buffer: &Value| printer.value_types(&[buffer]);
            print_parts(printer, buffers, ty, part_attrs(module, op, attrs), buffers);
        }
    }
}

/// The attributes that the syntax of the two ops implies, though they are not properties.
pub(super) const IMPLIED: [&str; 3] = [SHARED_COUNT, IS_KERNEL, "sym_name"];

fn parse_function(parser: &mut Parser<'_>, _: &[&str]) -> Result<()> {
    let name = parser.symbol_name()?;
    parser.set_discardable_attr("sym_name", name);
    let mut signature = Signature::parse(parser, false)?;
    if signature.arguments.len() != signature.inputs.len() {
        return Err(parser.op_error("needs a name for each argument"));
    }
    let ty = parser.module().function_type(&signature.inputs, &signature.results);
    let ty = parser.module().type_attr(ty);
    parser.set_attr("function_type", ty);
    parse_buffers(parser, &mut signature.arguments, true)?;
    if parser.eat_keyword("kernel") {
        parser.set_discardable_attr(IS_KERNEL, Attr::UNIT);
    }
    parser.attr_dict_with_keyword()?;
    parser.region("body", &signature.arguments).map(drop)
}

fn print_function(printer: &mut Printer<'_>, op: Op, _: &[&str]) {
    let module = printer.module();
    let (Some(name), Some(signature)) = (module.symbol_name_attr(op), signature(module, op)) else {
        return;
    };
    printer.symbol_name(name);
    print_signature(printer, op, &signature.inputs, &signature.results);
    print_buffers(printer, op, signature.inputs.len());
    if module.attr(op, IS_KERNEL).is_some() {
        printer.text(" kernel");
    }
    printer.attr_dict_with_keyword_without(op, &IMPLIED);
    printer.text(" ");
    printer.region(module.regions(op)[0], EntryArguments::InHeader);
}
