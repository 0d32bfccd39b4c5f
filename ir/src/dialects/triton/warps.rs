//! `ttg.warp_specialize`, which runs a region on each group of warps at once.
//!
//! Its second region holds one op that the syntax does not name. That op has the captured operands,
//! and the partitions as its regions:
//!
//! ```text
//! ttg.warp_specialize(%captured)
//! default { ... }
//! partition0(%argument: i32) num_warps(4) { ... } : (i32) -> ()
//! ```

use regionflow_framework::{Control, Edge, Target};

use crate::define::{Directive, EntryArguments, OpDef, Parser, Printer};
use crate::dialects::shared::entry_arguments;
use crate::{Attr, BlockPoint, Module, Op, Result, Type};

const SPECIALIZE: &str = "ttg.warp_specialize";
const PARTITIONS: &str = "ttg.warp_specialize.partitions";
const WARP_COUNTS: &str = "partitionNumWarps";

pub(super) const WARP_GROUPS: Directive = Directive { name: "WarpGroups", parse, print };

pub(super) fn ops() -> [OpDef; 3] {
    let partitions = OpDef::loose(PARTITIONS).control(|module, op| {
        let enter = |&region| {
            let count = module.arguments(module.entry_block(region)?).len();
            let captures = 0..module.operands(op).len();
            let edge = Edge::to(Target::Region(region));
            // In earlier versions, the op around this one has the captures.
            Some(if count == captures.len() {
                edge.forwarding(captures)
            } else {
                edge.producing(count)
            })
        };
        joining(module, op, module.regions(op).iter().filter_map(enter).collect())
    });
    [
        OpDef::loose(SPECIALIZE).custom_if(|module, op| implied_op(module, op).is_some()),
        partitions,
        OpDef::loose("ttg.warp_return").control(|module, op| joining(module, op, Vec::new())),
    ]
}

/// `edges`, and the edge on which all groups go on together.
fn joining(module: &Module, op: Op, mut edges: Vec<Edge>) -> Control {
    let Some(whole) = module.ancestors(op).find(|&up| module.op_name(up) == SPECIALIZE) else {
        return Control::opaque();
    };
    edges.push(Edge::to(Target::After(whole)).producing(module.results(whole).len()));
    Control::edges(edges)
}

/// The op that holds the partitions, and the warps of each, if the syntax can stand for them.
fn implied_op(module: &Module, op: Op) -> Option<(Op, &[i64])> {
    let holder = module.entry_block(*module.regions(op).get(1)?)?;
    let inner = module.first_op(holder).filter(|&first| module.last_op(holder) == Some(first))?;
    let counts = module.as_int_array(module.attr(op, WARP_COUNTS)?)?;
    let is_implied = module.op_name(inner) == PARTITIONS
        && module.attributes(inner) == Attr::EMPTY
        && module.regions(inner).len() == counts.len()
        && module.operands(op).is_empty();
    is_implied.then_some((inner, counts))
}

fn parse(parser: &mut Parser<'_>, _: &[&str]) -> Result<()> {
    let captures = parser.list("(", ")", Parser::value_ref)?;
    parser.attr_dict_with_keyword()?;
    parser.expect_keyword("default")?;
    parser.region("default", &[])?;

    let holder = parser.new_region("holder");
    let holder = parser.module().create_block(BlockPoint::End(holder), &[]);
    // A user's description of that op may have other parts.
    let def = crate::dialects::on_demand("ttg").and_then(|own| own.op(PARTITIONS));
    let (counts, results) = parser.implied_op(holder, def.expect("it is built in"), |parser| {
        let mut counts = Vec::new();
        while parser.eat_keyword(&format!("partition{}", counts.len())) {
            let arguments = parser.list("(", ")", Parser::typed_argument)?;
            parser.expect_keyword("num_warps")?;
            parser.expect("(")?;
            counts.push(parser.integer::<i32>()?.into());
            parser.expect(")")?;
            parser.region("partitions", &arguments)?;
        }
        parser.expect(":")?;
        let ty = parser.function_type()?;
        let signature = parser.module().as_function_type(ty).cloned().unwrap_or_default();
        captures.into_iter().for_each(|capture| parser.add_operand("captures", capture));
        parser.add_types("captures", &signature.inputs);
        Ok((counts, signature.results))
    })?;
    let counts = parser.module().int_array_attr(Type::I32, &counts);
    parser.set_attr(WARP_COUNTS, counts);
    parser.add_types("outputs", &results);
    Ok(())
}

fn print(printer: &mut Printer<'_>, op: Op, _: &[&str]) {
    let module = printer.module();
    let Some((inner, counts)) = implied_op(module, op) else { return };
    printer.delimited("(", ")", module.operands(inner).iter().copied(), Printer::value);
    printer.attr_dict_with_keyword(op);
    printer.newline();
    printer.text("default ");
    printer.region(module.regions(op)[0], EntryArguments::InLabel);
    printer.implied_op(inner, |printer| {
        for (number, (&region, count)) in module.regions(inner).iter().zip(counts).enumerate() {
            let arguments = entry_arguments(module, region);
            printer.newline();
            printer.text(&format!("partition{number}"));
            printer.delimited("(", ")", arguments.iter().copied(), Printer::typed_argument);
            printer.text(&format!(" num_warps({count}) "));
            printer.region(region, EntryArguments::InHeader);
        }
    });
    printer.text(" : ");
    printer.functional_type(module.operands(inner), module.results(op));
}
