//! Functions and calls.

use regionflow_framework::{Call, Callable, Control, Edge, Effects, Target};

use super::shared::{check_types, constant_op, observable, require};
use super::signature::{VISIBILITIES, can_show_part_attrs, function_type, part_attrs, signature};
use crate::define::{AttrRule, Check, Dialect, Directive, OpDef, RegionRule, Traits, TypeRule};
use crate::{Attr, FunctionType, Module, Op, Result};

const FUNCTION: &str = "func.func";
const FUNCTION_TYPE: TypeRule =
    TypeRule::Matches("a function type", |m, ty| m.as_function_type(ty).is_some());

pub(super) fn dialect() -> Dialect {
    let leave = OpDef::new("func.return")
        .operands("operands", TypeRule::Any)
        .traits(Traits::TERMINATOR | Traits::VARIADIC)
        .parents(&[FUNCTION])
        .format("attr-dict ($operands^ `:` type($operands))?")
        .check(|m, op| {
            let signature = m.parent_op(op).and_then(|function| signature(m, function));
            signature.map_or(Ok(()), |signature| {
                check_types(
                    m,
                    m.operands(op),
                    "operand",
                    &signature.results,
                    "the function's list of results",
                )
            })
        })
        .control(|m, op| {
            Control::edges([Edge::to(Target::Return).forwarding(0..m.operands(op).len())])
        })
        .pure();
    let constant = OpDef::new("func.constant")
        .attr("value", AttrRule::SYMBOL_REF)
        .result("result", FUNCTION_TYPE)
        .format("attr-dict $value `:` type($result)")
        .check(|m, op| {
            if m.names_omitted_symbol(op, "value") {
                return Ok(());
            }
            let ty = function_type(m, named_function(m, op, "value")?);
            let agrees = ty.is_some_and(|ty| m.types_match(ty, m.value_type(m.results(op)[0])));
            require(agrees, "needs the type of the function that it names")
        })
        .function_address(|m, op| named_function(m, op, "value").ok())
        .constant("value");
    Dialect::new("func")
        .ops([function(), leave, constant, direct_call(), indirect_call()])
        .constants(|m, point, value, ty| {
            let fits = m.as_symbol_ref(value).is_some() && m.as_function_type(ty).is_some();
            fits.then(|| constant_op(m, point, "func.constant", value, ty))
        })
}

/// The function that the attribute `name` of `op` refers to.
fn named_function(module: &Module, op: Op, name: &str) -> Result<Op, String> {
    let reference = module.attr(op, name).unwrap_or(Attr::UNIT);
    let found =
        module.resolve_symbol(op, reference).filter(|&found| module.op_name(found) == FUNCTION);
    found.ok_or_else(|| {
        format!("names {}, which is not a function here", module.attr_text(reference))
    })
}

fn with_part_attrs(def: OpDef) -> OpDef {
    def.attr("arg_attrs", AttrRule::DICTIONARIES.optional())
        .attr("res_attrs", AttrRule::DICTIONARIES.optional())
}

/// A call whose arguments start at the operand `first`, of the function that `callee` finds.
fn call(def: OpDef, first: usize, callee: fn(&Module, Op) -> Option<Op>) -> OpDef {
    let defined = move |m: &Module, op| {
        callee(m, op).filter(|&each| {
            m.regions(each).first().is_some_and(|&body| m.entry_block(body).is_some())
                && m.runs_as_written(each)
        })
    };
    with_part_attrs(def)
        .operands("operands", TypeRule::Any)
        .results("results", TypeRule::Any)
        .control(move |m, op| {
            Control::Call(Call { callee: defined(m, op), arguments: first..m.operands(op).len() })
        })
        .effects(
            move |m, op| {
                if defined(m, op).is_some() { Effects::pure() } else { Effects::unknown() }
            },
        )
}

fn check_call(module: &Module, op: Op, signature: Option<&FunctionType>) -> Check {
    let Some(FunctionType { inputs, results }) = signature else { return Ok(()) };
    check_types(module, module.group(op, "operands"), "argument", inputs, "the callee")?;
    check_types(module, module.results(op), "result", results, "the callee")
}

fn direct_call() -> OpDef {
    let def = OpDef::new("func.call")
        .traits(Traits::VARIADIC)
        .attr("callee", AttrRule::SYMBOL_REF)
        .attr("no_inline", AttrRule::UNIT);
    call(def, 0, |m, op| named_function(m, op, "callee").ok())
        .callee_attr("callee")
        .format("$callee `(` $operands `)` attr-dict `:` functional-type(operands, results)")
        .check(|m, op| match m.names_omitted_symbol(op, "callee") {
            true => Ok(()),
            false => check_call(m, op, signature(m, named_function(m, op, "callee")?)),
        })
}

const CALLEE_TYPE: Directive = Directive {
    name: "CalleeType",
    parse: |parser, _| {
        let ty = parser.function_type()?;
        let signature = parser.module().as_function_type(ty).cloned().unwrap_or_default();
        parser.add_types("callee", &[ty]);
        parser.add_types("operands", &signature.inputs);
        parser.add_types("results", &signature.results);
        Ok(())
    },
    print: |printer, op, _| printer.value_types(printer.module().group(op, "callee")),
};

fn indirect_call() -> OpDef {
    let constant_callee = |m: &Module, op| {
        let constant =
            m.defining_op(m.operands(op)[0]).filter(|&each| m.op_name(each) == "func.constant")?;
        named_function(m, constant, "value").ok()
    };
    call(OpDef::new("func.call_indirect").operand("callee", FUNCTION_TYPE), 1, constant_callee)
        .called_operand(|_, _| Some(0))
        .directive(CALLEE_TYPE)
        .format("$callee `(` $operands `)` attr-dict `:` custom<CalleeType>()")
        .check(|m, op| check_call(m, op, m.as_function_type(m.value_type(m.operands(op)[0]))))
}

fn function() -> OpDef {
    let visibility = AttrRule::matching("\"public\", \"private\" or \"nested\"", |m, attr| {
        m.as_str(attr).is_some_and(|word| VISIBILITIES.contains(&word))
    });
    let ty = AttrRule::matching("a function type", |m, attr| {
        m.as_type(attr).is_some_and(|ty| m.as_function_type(ty).is_some())
    });
    with_part_attrs(OpDef::new(FUNCTION))
        .attr("sym_name", AttrRule::SYMBOL_NAME)
        .attr("sym_visibility", visibility.optional())
        .attr("function_type", ty)
        .attr("no_inline", AttrRule::UNIT)
        .region("body", RegionRule::ANY)
        .traits(Traits::ISOLATED | Traits::DEFAULT_DIALECT | Traits::VARIADIC)
        .format(
            "custom<Function>($sym_name, $function_type, $arg_attrs, $res_attrs, $sym_visibility, $body)",
        )
        .custom_if(|m, op| {
            signature(m, op)
                .is_some_and(|it| can_show_part_attrs(m, op, [it.inputs.len(), it.results.len()]))
        })
        .check(check_function)
        .control(|m, op| {
            let results = signature(m, op)
                .iter()
                .flat_map(|each| &each.results)
                .map(|&ty| m.solver_type(ty))
                .collect();
            Control::Callable(Callable {
                body: m.regions(op)[0],
                results,
                callers: m.symbol_callers(op),
            })
        })
        .effects(observable)
}

fn check_function(module: &Module, op: Op) -> Check {
    let Some(FunctionType { inputs, results }) = signature(module, op) else { return Ok(()) };
    let owner = module.parent_op(op).and_then(|parent| module.op_def(parent));
    require(
        owner.is_none_or(|def| def.loose || def.has(Traits::SYMBOL_TABLE)),
        "must stand directly in a symbol table",
    )?;
    for (name, types) in [("arg_attrs", inputs), ("res_attrs", results)] {
        if part_attrs(module, op, name).is_some_and(|list| list.len() != types.len()) {
            return Err(format!("needs {} in '{name}'", crate::counted(types.len(), "element")));
        }
    }
    match module.entry_block(module.regions(op)[0]) {
        Some(entry) => {
            check_types(module, module.arguments(entry), "entry argument", inputs, "its type")
        }
        None => {
            let visibility = module.attr(op, "sym_visibility").and_then(|attr| module.as_str(attr));
            require(
                visibility.is_some_and(|word| word != "public"),
                "has no body, so it cannot be public",
            )
        }
    }
}
