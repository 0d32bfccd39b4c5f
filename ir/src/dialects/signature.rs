//! The syntax that functions share: `@name(%a: i32 {attrs}) -> i32 attributes {...} { ... }`.

use crate::define::{Argument, EntryArguments, Parser, Printer};
use crate::{Attr, AttrKind, FunctionType, Module, Op, Result, Type, Value};

pub(super) const VISIBILITIES: [&str; 3] = ["public", "private", "nested"];

/// What stands between a function's name and its attributes.
pub(super) struct Signature<'a> {
    pub inputs: Vec<Type>,
    pub results: Vec<Type>,
    /// One for each input, or none if they have no names.
    pub arguments: Vec<Argument<'a>>,
    /// Whether `...` ends the inputs.
    pub is_variadic: bool,
}

/// The inputs or the results in a signature.
#[derive(Default)]
struct Parts {
    types: Vec<Type>,
    attrs: Vec<Attr>,
}

impl Parts {
    /// Adds a part, and takes its attributes if they are next.
    fn add(&mut self, parser: &mut Parser<'_>, ty: Type) -> Result<()> {
        self.types.push(ty);
        self.attrs.push(if parser.at("{") { parser.dictionary()? } else { Attr::EMPTY });
        Ok(())
    }

    fn set_attrs(&self, parser: &mut Parser<'_>, name: &str) {
        if self.attrs.iter().any(|&each| each != Attr::EMPTY) {
            let list = parser.module().array_attr(&self.attrs);
            parser.set_attr(name, list);
        }
    }
}

impl<'a> Signature<'a> {
    /// Takes `(inputs) -> results`, and sets the op's `arg_attrs` and `res_attrs`.
    pub fn parse(parser: &mut Parser<'a>, allows_ellipsis: bool) -> Result<Self> {
        let (mut inputs, mut results) = (Parts::default(), Parts::default());
        let (mut arguments, mut is_variadic) = (Vec::new(), false);
        parser.delimited("(", ")", |parser| {
            if is_variadic {
                return Err(parser.error("nothing can follow '...'"));
            } else if allows_ellipsis && parser.eat("...") {
                is_variadic = true;
                return Ok(());
            }
            let named =
                if inputs.types.is_empty() { parser.at("%") } else { !arguments.is_empty() };
            arguments.extend(named.then(|| parser.typed_argument()).transpose()?);
            let ty = arguments.last().map_or_else(|| parser.ty(), |argument| Ok(argument.ty))?;
            inputs.add(parser, ty)?;
            parser.argument_location(arguments.last_mut())
        })?;
        if parser.eat("->") {
            match parser.at("(") {
                true => parser.delimited("(", ")", |parser| {
                    parser.ty().and_then(|ty| results.add(parser, ty))
                })?,
                false => results.types.push(parser.ty()?),
            }
        }
        inputs.set_attrs(parser, "arg_attrs");
        results.set_attrs(parser, "res_attrs");
        Ok(Self { inputs: inputs.types, results: results.types, arguments, is_variadic })
    }

    /// Takes the function's body as the region `name`, if it is next.
    pub fn parse_body(&self, parser: &mut Parser<'a>, name: &str) -> Result<()> {
        if parser.at_brace() {
            let body = parser.region(name, &self.arguments)?;
            if parser.module().entry_block(body).is_none() {
                return Err(parser.op_error("has braces, but no body in them"));
            }
        }
        Ok(())
    }
}

pub(super) fn function_type(module: &Module, function: Op) -> Option<Type> {
    module.as_type(module.attr(function, "function_type")?)
}

pub(super) fn signature(module: &Module, function: Op) -> Option<&FunctionType> {
    module.as_function_type(function_type(module, function)?)
}

pub(super) fn part_attrs<'m>(module: &'m Module, op: Op, name: &str) -> Option<&'m [Attr]> {
    module.as_array(module.attr(op, name)?)
}

/// Whether a signature can show the op's `arg_attrs` and `res_attrs`, for this many inputs and
/// results. It cannot show a list of dictionaries that are all empty.
pub(super) fn can_show_part_attrs(module: &Module, op: Op, counts: [usize; 2]) -> bool {
    ["arg_attrs", "res_attrs"].into_iter().zip(counts).all(|(name, count)| {
        let is_dictionary =
            |&each: &Attr| matches!(module.attr_kind(each), AttrKind::Dictionary(_));
        module.attr(op, name).is_none_or(|list| {
            let list = module.as_array(list).unwrap_or_default();
            list.len() == count
                && list.iter().all(is_dictionary)
                && list.iter().any(|&each| each != Attr::EMPTY)
        })
    })
}

/// Writes `(%name: type {attrs}, ...)`. Names and attributes may be absent, and `ty` writes a type.
pub(super) fn print_parts<'p, T>(
    printer: &mut Printer<'p>,
    types: impl IntoIterator<Item = T>,
    ty: impl Fn(&mut Printer<'p>, T),
    attrs: Option<&[Attr]>,
    names: &[Value],
) {
    printer.delimited("(", ")", types.into_iter().enumerate(), |printer, (index, each)| {
        if let Some(&name) = names.get(index) {
            printer.value(name);
            printer.text(": ");
        }
        ty(printer, each);
        if let Some(&attrs) =
            attrs.and_then(|list| list.get(index)).filter(|&&each| each != Attr::EMPTY)
        {
            printer.text(" ");
            printer.dictionary(attrs);
        }
        names.get(index).into_iter().for_each(|&name| printer.argument_location(name));
    });
}

/// Writes `(inputs) -> results`, with the names of the first arguments of the op's first region.
pub(super) fn print_signature(
    printer: &mut Printer<'_>,
    op: Op,
    inputs: &[Type],
    results: &[Type],
) {
    let module = printer.module();
    let entry = module.regions(op).first().and_then(|&body| module.entry_block(body));
    let names = entry.map_or(&[][..], |entry| module.arguments(entry));
    print_parts(
        printer,
        inputs.iter().copied(),
        Printer::ty,
        part_attrs(module, op, "arg_attrs"),
        names,
    );
    if !results.is_empty() {
        printer.text(" -> ");
        match part_attrs(module, op, "res_attrs") {
            None => printer.result_types(results.iter().copied()),
            attrs => print_parts(printer, results.iter().copied(), Printer::ty, attrs, &[]),
        }
    }
}

/// Writes a space and the op's first region, unless that is empty.
pub(super) fn print_body(printer: &mut Printer<'_>, op: Op) {
    let module = printer.module();
    if let Some(&body) =
        module.regions(op).first().filter(|&&body| module.entry_block(body).is_some())
    {
        printer.text(" ");
        printer.region(body, EntryArguments::InHeader);
    }
}

/// Reads `custom<Function>`. The second of `names` is that of the type, and the last that of the body.
pub(super) fn parse_function(parser: &mut Parser<'_>, names: &[&str]) -> Result<()> {
    if let Some(word) = VISIBILITIES.into_iter().find(|word| parser.eat_keyword(word)) {
        let visibility = parser.module().string_attr(word);
        parser.set_attr("sym_visibility", visibility);
    }
    let name = parser.symbol_name()?;
    parser.set_attr("sym_name", name);
    let signature = Signature::parse(parser, false)?;
    let ty = parser.module().function_type(&signature.inputs, &signature.results);
    let ty = parser.module().type_attr(ty);
    parser.set_attr(names[1], ty);
    parser.attr_dict_with_keyword()?;
    signature.parse_body(parser, names[5])
}

pub(super) fn print_function(printer: &mut Printer<'_>, op: Op, names: &[&str]) {
    let module = printer.module();
    let signature =
        module.attr(op, names[1]).and_then(|ty| module.as_function_type(module.as_type(ty)?));
    let (Some(name), Some(signature)) = (module.symbol_name_attr(op), signature) else { return };
    if let Some(visibility) = module.attr(op, "sym_visibility").and_then(|attr| module.as_str(attr))
    {
        printer.text(visibility);
        printer.text(" ");
    }
    printer.symbol_name(name);
    print_signature(printer, op, &signature.inputs, &signature.results);
    printer.attr_dict_with_keyword(op);
    print_body(printer, op);
}
