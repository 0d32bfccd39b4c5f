//! `affine.parallel`: a loop over several dimensions whose results are reductions.

use regionflow_framework::{Counter, Counting, Edge, Effects, IntOp, Target};

use super::counting::{loop_entry, loop_exits};
use super::formulas::Application;
use super::structured::BODY;
use super::syntax::{Inputs, can_inline, print_expr};
use super::{MAP, body_arguments, check_inputs, input_count, map_of};
use crate::define::{AttrRule, Check, Directive, EntryArguments, OpDef, Parser, Printer, TypeRule};
use crate::dialects::memref::REDUCTION;
use crate::dialects::mixed::index_constant;
use crate::dialects::shared::{check_types, entry, require};
use crate::{AffineExpr, AffineMap, Attr, Module, Op, Result, Type, TypeKind, Value};

/// The lower or upper bounds: a map, whose results come in one group for each dimension.
struct Bounds {
    map: &'static str,
    groups: &'static str,
    /// How the results of a group make one bound, in text and in effect.
    keyword: &'static str,
    pick: IntOp,
}

const LOWER: Bounds = Bounds {
    map: "lowerBoundsMap",
    groups: "lowerBoundsGroups",
    keyword: "max",
    pick: IntOp::MaxS,
};
const UPPER: Bounds = Bounds {
    map: "upperBoundsMap",
    groups: "upperBoundsGroups",
    keyword: "min",
    pick: IntOp::MinS,
};

const NUMBERS: AttrRule = AttrRule::matching("an array of i64", |m, attr| {
    m.as_array(attr).is_some_and(|all| {
        all.iter().all(|&each| m.as_int(each).is_some() && m.attr_type(each) == Some(Type::I64))
    })
});

const GROUPS: AttrRule = AttrRule::matching("dense i32 elements", |m, attr| {
    m.attr_type(attr).is_some_and(|ty| m.element_type(ty) == Type::I32)
        && m.dense_ints(attr).is_some()
});

pub(super) fn op() -> OpDef {
    OpDef::new("affine.parallel")
        .operands("operands", TypeRule::INDEX)
        .attr(LOWER.map, MAP)
        .attr(LOWER.groups, GROUPS)
        .attr(UPPER.map, MAP)
        .attr(UPPER.groups, GROUPS)
        .attr("steps", NUMBERS)
        .attr("reductions", NUMBERS)
        .results("results", TypeRule::Any)
        .region("body", BODY)
        .directive(Directive { name: "Band", parse, print })
        .format(
            "custom<Band>($lowerBoundsMap, $lowerBoundsGroups, $upperBoundsMap, $upperBoundsGroups,
                          $steps, $reductions) attr-dict",
        )
        .custom_if(|m, op| {
            with_inputs(m, op).into_iter().all(|(bounds, inputs)| bounds.can_spell(m, op, inputs))
        })
        .check(check_dimensions)
        .check(check_reductions)
        .effects(|_, _| Effects { concurrent: true, ..Effects::pure() })
        .control(|m, op| loop_entry(counters(m, op), edges(m, op)))
        .exits(|m, op, _| loop_exits(&counters(m, op), edges(m, op)))
}

fn edges(module: &Module, op: Op) -> [Edge; 2] {
    [
        Edge::to(Target::Region(module.regions(op)[0])).producing(body_arguments(module, op).len()),
        Edge::to(Target::After(op)).producing(module.results(op).len()),
    ]
}

fn numbers(module: &Module, op: Op, name: &str) -> Vec<i64> {
    let elements = module.attr(op, name).and_then(|attr| module.as_array(attr)).unwrap_or_default();
    elements.iter().filter_map(|&each| module.as_i64(each)).collect()
}

/// Both kinds of bounds, each with its share of the operands.
fn with_inputs(module: &Module, op: Op) -> [(Bounds, &[Value]); 2] {
    let (lower, upper) = module.operands(op).split_at(input_count(map_of(module, op, LOWER.map)));
    [(LOWER, lower), (UPPER, upper)]
}

fn check_dimensions(module: &Module, op: Op) -> Check {
    let inputs = [LOWER, UPPER].map(|bounds| input_count(map_of(module, op, bounds.map)));
    check_inputs(module, op, "operands", "bounds", inputs.iter().sum())?;
    let variables = body_arguments(module, op);
    let fits = variables.iter().all(|&each| module.value_type(each) == Type::INDEX)
        && numbers(module, op, "steps").len() == variables.len()
        && [LOWER, UPPER].iter().all(|bounds| bounds.split(module, op).is_some());
    require(fits, "needs an index argument, two bounds and a step for each dimension")
}

fn check_reductions(module: &Module, op: Op) -> Check {
    let (kinds, results) = (numbers(module, op, "reductions"), module.results(op));
    let are_known = kinds.iter().all(|kind| (0..REDUCTION.len() as i64).contains(kind));
    require(are_known && kinds.len() == results.len(), "needs a known reduction for each result")?;
    let yielded = module.last_op(entry(module, op, 0)).map_or(&[][..], |end| module.operands(end));
    check_types(module, results, "result", &module.value_types(yielded), "its 'affine.yield'")
}

fn counters(module: &Module, op: Op) -> Vec<Counter> {
    let [lower, upper] =
        [(LOWER, 0), (UPPER, input_count(map_of(module, op, LOWER.map)))].map(|(bounds, first)| {
            let application = Application::new(module, first, map_of(module, op, bounds.map).dims);
            let groups = bounds.split(module, op).into_iter().flatten();
            groups.map(move |group| application.extreme(bounds.pick, group))
        });
    let dimensions =
        body_arguments(module, op).iter().zip(numbers(module, op, "steps")).zip(lower.zip(upper));
    let counter = |((&variable, step), (lower, upper))| Counter {
        variable,
        lower,
        upper,
        step: index_constant(module, step),
        counting: Counting::Signed,
    };
    dimensions.map(counter).collect()
}

/// Takes `(%i, %j) = (0, 0) to (%n, min(%m, 8)) step (1, 2) reduce ("addf") -> f32 { ... }`.
fn parse(parser: &mut Parser<'_>, _: &[&str]) -> Result<()> {
    let variables = parser.list("(", ")", |parser| parser.argument(Type::INDEX))?;
    parser.expect("=")?;
    LOWER.parse(parser)?;
    parser.expect_keyword("to")?;
    UPPER.parse(parser)?;
    let steps = match parser.eat_keyword("step") {
        true => parser.list("(", ")", parse_step)?,
        false => vec![1; variables.len()],
    };
    let reductions = match parser.eat_keyword("reduce") {
        true => parser.list("(", ")", |parser| Ok(parser.keyword_among(REDUCTION)? as i64))?,
        false => Vec::new(),
    };
    for (name, numbers) in [("steps", steps), ("reductions", reductions)] {
        let module = parser.module();
        let elements: Vec<_> =
            numbers.into_iter().map(|each| module.i64_attr(Type::I64, each)).collect();
        let array = module.array_attr(&elements);
        parser.set_attr(name, array);
    }
    let types = parser.optional_arrow_types()?;
    parser.add_types("results", &types);
    parser.region("body", &variables).map(drop)
}

/// Takes an affine expression of numbers alone.
fn parse_step(parser: &mut Parser<'_>) -> Result<i64> {
    let start = parser.offset();
    let expr = parser.affine_expr(|parser| Err(parser.expected("a number")))?;
    expr.evaluate(&|_| None).ok_or_else(|| parser.error_at(start, "this step has no value"))
}

fn print(printer: &mut Printer<'_>, op: Op, _: &[&str]) {
    let module = printer.module();
    printer.delimited("(", ")", body_arguments(module, op), |printer, &each| printer.value(each));
    for (before, (bounds, inputs)) in [" = ", " to "].into_iter().zip(with_inputs(module, op)) {
        printer.text(before);
        bounds.print(printer, op, inputs);
    }
    let steps = numbers(module, op, "steps");
    if steps.iter().any(|&step| step != 1) {
        printer.delimited(" step (", ")", steps, Printer::integer);
    }
    if !module.results(op).is_empty() {
        printer.delimited(
            " reduce (",
            ") -> (",
            numbers(module, op, "reductions"),
            |printer, kind| {
                printer.string(REDUCTION[kind as usize].as_bytes());
            },
        );
        printer.value_types(module.results(op));
        printer.text(")");
    }
    printer.text(" ");
    printer.region(module.regions(op)[0], EntryArguments::InHeader);
}

impl Bounds {
    /// The expressions of each dimension, if the groups fit the map and the body.
    fn split<'m>(&self, module: &'m Module, op: Op) -> Option<Vec<&'m [AffineExpr]>> {
        let (groups, dimensions) =
            (module.attr(op, self.groups)?, body_arguments(module, op).len());
        module
            .element_count(module.attr_type(groups)?)
            .filter(|&count| count == dimensions as u64)?;
        let mut rest = map_of(module, op, self.map).results.as_slice();
        // A splat gives one size for all.
        let sizes = module.dense_ints(groups)?.into_iter().cycle().take(dimensions);
        let groups =
            sizes.map(|size| rest.split_off(..size.to_u64().filter(|&size| size > 0)? as usize));
        groups.collect::<Option<_>>().filter(|_| rest.is_empty())
    }

    fn can_spell(&self, module: &Module, op: Op, inputs: &[Value]) -> bool {
        let is_plain_list = |ty| matches!(module.type_kind(ty), TypeKind::Tensor { shape: Some(shape), encoding: None, .. } if shape.len() == 1);
        module
            .attr(op, self.groups)
            .and_then(|groups| module.attr_type(groups))
            .is_some_and(is_plain_list)
            && can_inline(module, map_of(module, op, self.map), inputs)
    }

    fn parse(&self, parser: &mut Parser<'_>) -> Result<()> {
        let (mut inputs, mut results) = (Inputs::default(), Vec::new());
        let sizes: Vec<Attr> = parser.list("(", ")", |parser| {
            inputs.forget_roles();
            let group = match parser.eat_keyword(self.keyword) {
                true => parser.list("(", ")", |parser| inputs.expr(parser))?,
                false => vec![inputs.expr(parser)?],
            };
            let size = parser.module().i64_attr(Type::I32, group.len() as i64);
            results.extend(group);
            Ok(size)
        })?;
        let map = inputs.finish(parser, "operands", results);
        parser.set_attr(self.map, map);
        let shape = Some([sizes.len() as i64].as_slice().into());
        let ty = parser.module().intern_type(TypeKind::Tensor {
            shape,
            element: Type::I32,
            encoding: None,
        });
        let groups = parser.module().dense_attr(ty, sizes);
        parser.set_attr(self.groups, groups);
        Ok(())
    }

    fn print(&self, printer: &mut Printer<'_>, op: Op, inputs: &[Value]) {
        let map: &AffineMap = map_of(printer.module(), op, self.map);
        let groups = self.split(printer.module(), op).unwrap_or_default();
        printer.delimited("(", ")", groups, |printer, group| match group {
            [only] => print_expr(printer, only, map, inputs),
            _ => {
                printer.text(self.keyword);
                printer.delimited("(", ")", group, |printer, expr| {
                    print_expr(printer, expr, map, inputs)
                });
            }
        });
    }
}
