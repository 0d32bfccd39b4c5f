//! Functions, calls, and the other symbols of a module.

use regionflow_framework::{
    Access, Bounds, Branch, Call, Callable, Callers, Control, Edge, Effects, Int, Place, Target,
    ValueType,
};

use super::branches::{segment_edge, segments, successors};
use super::syntax::{call_can_be_spelled, function_can_be_spelled};
use super::types::FunctionText;
use super::{count, is_set, loose, words};
use crate::context::Part;
use crate::define::{OpDef, Traits};
use crate::dialects::shared::observable;
use crate::{Attr, Module, Op, Value, ValueDef};

pub(super) fn ops() -> impl Iterator<Item = OpDef> {
    let one_region = |module: &Module, op| count("region", module.regions(op).len(), 1);
    let may_be_undef = |module: &Module, _, value| !is_noundef(module, value);
    let calling = |name| {
        loose(name)
            .custom_if(call_can_be_spelled)
            .callee_attr("callee")
            .hides_callee_if(is_musttail)
            .effects(call_effects)
            .may_be_undef(may_be_undef)
    };
    let initialized = ["mlir.global", "mlir.alias"].map(|name| {
        loose(name)
            .check(one_region)
            .traits(Traits::ISOLATED)
            .variable(super::tables::variable)
            .effects(observable)
            .control(|module, op| {
                let body = module.regions(op)[0];
                let target = if module.entry_block(body).is_some() {
                    Target::Region(body)
                } else {
                    Target::After(op)
                };
                Control::Branch(Branch::new([Edge::to(target)]).structured())
            })
    });
    let named = [
        loose("func")
            .custom_if(function_can_be_spelled)
            .check(one_region)
            .check(|module, op| {
                signature(module, op)
                    .map(drop)
                    .ok_or("needs an '!llvm.func' as its 'function_type'".into())
            })
            .traits(Traits::ISOLATED)
            .effects(observable)
            .control(function)
            .may_be_undef(may_be_undef),
        calling("call")
            .called_operand(called_operand)
            .control(|module, op| Control::Call(call(module, op))),
        calling("invoke")
            .traits(Traits::TERMINATOR)
            .check(|module, op| successors(module, op, 2))
            .check(|module, op| segments(module, op, 3))
            .control(|module, op| {
                let edges = [0, 1].map(|successor| segment_edge(module, op, successor));
                Control::Invoke(call(module, op), Branch::new(edges))
            }),
        loose("call_intrinsic").custom_if(call_can_be_spelled).effects(|module, op| {
            let name = module.attr(op, "intrin").and_then(|name| module.as_str(name));
            Effects { returns_twice: name == Some("llvm.eh.sjlj.setjmp"), ..Effects::unknown() }
        }),
    ];
    named.into_iter().chain(initialized)
}

/// The type of a function, such as `!llvm.func<i32 (ptr, ...)>`.
pub(super) fn signature(module: &Module, function: Op) -> Option<FunctionText<'_>> {
    FunctionText::of(module, module.as_type(module.attr(function, "function_type")?)?)
}

/// The types of a function's results, of which there is at most one.
fn results(module: &Module, function: Op) -> Vec<ValueType> {
    let Some(ty) = signature(module, function).and_then(|each| each.result) else {
        return Vec::new();
    };
    if let Some(Part::Type(aliased)) = module.aliases.get(ty) {
        return vec![module.solver_type(aliased)];
    }
    let element =
        ty.strip_prefix("vector<").and_then(|shape| shape.strip_suffix('>')?.rsplit('x').next());
    let width = element.unwrap_or(ty).trim().strip_prefix('i').and_then(|width| width.parse().ok());
    vec![width.map_or(ValueType::Other, ValueType::Int)]
}

/// Whether a function's result is a pointer into the default address space.
pub(super) fn returns_pointer(module: &Module, function: Op) -> bool {
    signature(module, function).is_some_and(|ty| matches!(ty.result, Some("ptr" | "!llvm.ptr")))
}

fn function(module: &Module, op: Op) -> Control {
    let is_local = matches!(linkage(module, op), "internal" | "private");
    let is_closed = is_local && is_final(module, op) && !module.is_address_taken(op);
    Control::Callable(Callable {
        body: module.regions(op)[0],
        results: results(module, op),
        callers: if is_closed { Callers::Known } else { Callers::Unknown },
    })
}

pub(super) fn linkage(module: &Module, symbol: Op) -> &str {
    match module.attr(symbol, "linkage") {
        None => "external",
        Some(_) => words(module, symbol, "linkage").next().unwrap_or_default().trim_matches('"'),
    }
}

/// Whether a function has one of LLVM's attributes, as its own or among those passed through.
pub(super) fn has_attribute(module: &Module, function: Op, name: &str) -> bool {
    let passed = module.attr(function, "passthrough").and_then(|list| module.as_array(list));
    passed.unwrap_or_default().iter().any(|&each| module.as_bytes(each) == Some(name.as_bytes()))
        || is_set(module, function, name)
}

/// Whether the definition of a function or global is the one that the linked program will have.
pub(super) fn is_settled(module: &Module, symbol: Op) -> bool {
    match linkage(module, symbol) {
        "internal" | "private" => true,
        "external" => {
            is_set(module, symbol, "dso_local")
                || !module.cache::<super::TargetCache>().is_interposable(module)
        }
        _ => false,
    }
}

/// Whether a call of `function` runs the body that stands here, just as it reads.
fn is_final(module: &Module, function: Op) -> bool {
    let has_body =
        module.regions(function).first().is_some_and(|&body| module.entry_block(body).is_some());
    has_body && Marks::of(module, function).is_ordinary
}

/// What the attributes of a function or a call say, read once since every call asks.
#[derive(Clone, Copy)]
struct Marks {
    /// The linked program has this definition, and it does nothing but run its ops.
    is_ordinary: bool,
    returns_twice: bool,
    is_convergent: bool,
    is_musttail: bool,
    copies_an_argument: bool,
}

impl Marks {
    fn of(module: &Module, op: Op) -> Self {
        module.by_attributes(op, || {
            let says = |name| has_attribute(module, op, name);
            let copies = |attrs: &Attr| module.entry(*attrs, "llvm.byval").is_some();
            Self {
                is_ordinary: is_settled(module, op)
                    && !["naked", "presplitcoroutine", "returns_twice"].into_iter().any(says),
                returns_twice: says("returns_twice"),
                is_convergent: says("convergent"),
                is_musttail: words(module, op, "TailCallKind").any(|kind| kind == "musttail"),
                copies_an_argument: attribute_lists(module, op, "arg_attrs").iter().any(copies),
            }
        })
    }
}

/// Such a call must hand its result straight to a return, which no rewrite may come between.
fn is_musttail(module: &Module, call: Op) -> bool {
    Marks::of(module, call).is_musttail
}

fn called_operand(module: &Module, call: Op) -> Option<usize> {
    let is_special = is_musttail(module, call) || has_attribute(module, call, "returns_twice");
    (module.attr(call, "callee").is_none() && !is_special).then_some(0)
}

/// The function that an `addressof` names, if a call through that address runs its body.
pub(super) fn addressed_function(module: &Module, op: Op) -> Option<Op> {
    let symbol = module.resolve_symbol(op, module.attr(op, "global_name")?)?;
    (module.op_name(symbol) == "llvm.func" && is_final(module, symbol)).then_some(symbol)
}

/// The function that a call names.
fn named_function(module: &Module, call: Op) -> Option<Op> {
    let symbol = module.resolve_symbol(call, module.attr(call, "callee")?)?;
    (module.op_name(symbol) == "llvm.func").then_some(symbol)
}

fn known_callee(module: &Module, call: Op, named: Option<Op>) -> Option<Op> {
    named.filter(|&function| is_final(module, function) && !is_musttail(module, call))
}

/// The number of operands before those of successors and operand bundles.
fn passed_operands(module: &Module, call: Op) -> usize {
    module.operand_segment(call, 0).map_or(module.operands(call).len(), |first| first.end)
}

fn parameters(module: &Module, function: Op) -> usize {
    module.entry_block(module.regions(function)[0]).map_or(0, |entry| module.arguments(entry).len())
}

fn call(module: &Module, op: Op) -> Call {
    let callee = known_callee(module, op, named_function(module, op));
    let passed = passed_operands(module, op);
    // An indirect call's first operand is the function, and further operands go to a `va_list`.
    let first = usize::from(module.attr(op, "callee").is_none()).min(passed);
    let end = callee.map_or(passed, |callee| parameters(module, callee).min(passed));
    Call { callee, arguments: first..end }
}

fn call_effects(module: &Module, op: Op) -> Effects {
    let named = named_function(module, op);
    let passed = passed_operands(module, op);
    let bundles = module.attr(op, "op_bundle_sizes").and_then(|sizes| module.as_int_array(sizes));
    let either = |test: &dyn Fn(Op) -> bool| test(op) || named.is_some_and(test);
    let says = |name| either(&|each| has_attribute(module, each, name));
    let marks = [Some(op), named].map(|each| each.map(|each| Marks::of(module, each)));
    if marks.iter().flatten().any(|it| it.returns_twice) {
        return Effects { returns_twice: true, ..Effects::unknown() };
    } else if bundles.is_some_and(|bundles| !bundles.is_empty())
        || marks.iter().flatten().any(|it| it.is_convergent)
    {
        return Effects::unknown();
    }
    let undefined = Effects { may_be_undefined: true, ..Effects::pure() };
    if let Some(callee) = known_callee(module, op, named) {
        return match parameters(module, callee) == passed {
            true if marks[1].is_some_and(|it| it.copies_an_argument) => {
                undefined.with(Access::Read, Place::Anywhere)
            }
            true => undefined,
            false => Effects::unknown(),
        };
    }
    let only = |allowed: &[&str]| {
        either(&|each| {
            let mut kinds = words(module, each, "memory_effects").peekable();
            kinds.peek().is_some()
                && kinds.all(|kind| {
                    allowed.contains(&kind.rsplit([' ', '=']).next().unwrap_or_default())
                })
        })
    };
    if is_musttail(module, op) || !only(&["none", "read"]) {
        return Effects::unknown();
    }
    let effects =
        Effects { may_not_return: !(says("will_return") && says("no_unwind")), ..undefined };
    if only(&["none"]) { effects } else { effects.with(Access::Read, Place::Anywhere) }
}

/// The dictionaries in `arg_attrs` or `res_attrs`.
fn attribute_lists<'a>(module: &'a Module, op: Op, name: &str) -> &'a [Attr] {
    module.attr(op, name).and_then(|lists| module.as_array(lists)).unwrap_or_default()
}

/// The attribute `name` of a parameter, or of a call's result as the call or its callee has it.
fn value_attr(module: &Module, value: Value, name: &str) -> Option<Attr> {
    let find = |op, list, index: u32| {
        module.entry(*attribute_lists(module, op, list).get(index as usize)?, name)
    };
    match module.value_def(value) {
        ValueDef::Result(op, index)
            if matches!(module.op_name(op), "llvm.call" | "llvm.invoke") =>
        {
            find(op, "res_attrs", index)
                .or_else(|| find(named_function(module, op)?, "res_attrs", index))
        }
        ValueDef::Argument(block, index) if module.previous_block(block).is_none() => {
            let function =
                module.block_op(block).filter(|&op| module.op_name(op) == "llvm.func")?;
            find(function, "arg_attrs", index)
        }
        _ => None,
    }
}

/// Whether `value` is a parameter or the result of a call that may be neither undef nor poison.
pub(super) fn is_noundef(module: &Module, value: Value) -> bool {
    value_attr(module, value, "llvm.noundef").is_some()
}

/// The bounds that the `llvm.range` of a parameter or of a call's result gives.
pub(crate) fn stated_range(module: &Module, value: Value, width: u32) -> Option<Bounds> {
    constant_range(module, value_attr(module, value, "llvm.range")?, width)
}

/// The bounds in `#llvm.constant_range<i32, 0, 8>`. The end is excluded, and the range may wrap round
/// in either reading. There are none if the ends are equal: it is then full or empty.
pub(in crate::dialects) fn constant_range(
    module: &Module,
    range: Attr,
    width: u32,
) -> Option<Bounds> {
    let body = module.as_opaque(range)?.body()?;
    let mut parts = body.split(',').map(str::trim);
    (parts.next()?.strip_prefix('i')?.parse() == Ok(width)).then_some(())?;
    let mut number = || Some(Int::from_big(width, &parts.next()?.parse().ok()?));
    let (first, end) = number().zip(number()).filter(|(first, end)| first != end)?;
    let (last, mut bounds) = (&end - &Int::one(width), Bounds::full(width));
    if first.cmp_signed(&last).is_le() {
        (bounds.smin, bounds.smax) = (first.clone(), last.clone());
    }
    if first.cmp_unsigned(&last).is_le() {
        (bounds.umin, bounds.umax) = (first, last);
    }
    Some(bounds)
}
