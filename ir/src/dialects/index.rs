//! Arithmetic on `index` that holds on both 32-bit and 64-bit targets.

use regionflow_framework::{Bounds, Flags, Int, IntOp, Meaning, Predicate};

use super::arith::PREDICATES;
use super::shared::{constant_op, int_effects, require};
use crate::define::{AttrRule, Dialect, OpDef, TypeRule};
use crate::{Module, Type};

const PREDICATE: AttrRule = AttrRule::dialect_keyword("#index<cmp_predicate", PREDICATES);

const BINARY: [(&str, IntOp); 20] = {
    use IntOp::*;
    [
        ("add", Add),
        ("sub", Sub),
        ("mul", Mul),
        ("divs", DivS),
        ("divu", DivU),
        ("ceildivs", CeilDivS),
        ("ceildivu", CeilDivU),
        ("floordivs", FloorDivS),
        ("rems", RemS),
        ("remu", RemU),
        ("maxs", MaxS),
        ("maxu", MaxU),
        ("mins", MinS),
        ("minu", MinU),
        ("shl", Shl),
        ("shrs", ShrS),
        ("shru", ShrU),
        ("and", And),
        ("or", Or),
        ("xor", Xor),
    ]
};

pub(super) fn dialect() -> Dialect {
    let constant = |name, rule, ty| {
        let def = OpDef::new(name).attr("value", rule).result("result", TypeRule::Is(ty));
        def.format("attr-dict $value").constant("value")
    };
    let compare = on_two_indices("index.cmp")
        .attr("pred", PREDICATE)
        .result("result", TypeRule::BOOL)
        .format("$pred `(` $lhs `,` $rhs `)` attr-dict")
        .pure()
        .meaning(|m, op, _| {
            let position = m.attr(op, "pred").and_then(|attr| PREDICATE.keyword_index(m, attr));
            position.map_or(Meaning::Unknown, |at| portable(m, IntOp::Compare(Predicate::ALL[at])))
        });
    let size =
        OpDef::new("index.sizeof").result("result", TypeRule::INDEX).format("attr-dict").pure();
    let size = size.meaning(|m, _, _| match m.index_width() {
        Some(width) => Int::from_u64(width, width.into()).into(),
        None => Bounds::signed(Int::from_u64(64, 32), Int::from_u64(64, 64)).into(),
    });
    Dialect::new("index")
        .ops(BINARY.map(|(name, operation)| binary(name, operation)))
        .ops([
            compare,
            size,
            cast("index.casts", IntOp::ResizeS),
            cast("index.castu", IntOp::ResizeU),
        ])
        .ops([
            constant("index.constant", AttrRule::int(Type::INDEX), Type::INDEX),
            constant("index.bool.constant", AttrRule::BOOL, Type::I1),
        ])
        .constants(|m, point, value, ty| {
            let name = match ty {
                Type::INDEX => "index.constant",
                Type::I1 => "index.bool.constant",
                _ => return None,
            };
            m.as_int(value).is_some().then(|| constant_op(m, point, name, value, ty))
        })
}

fn portable(module: &Module, operation: IntOp) -> Meaning {
    Meaning::Int(
        operation,
        if module.index_width().is_none() { Flags::PORTABLE } else { Flags::empty() },
    )
}

fn on_two_indices(name: &str) -> OpDef {
    OpDef::new(name).operand("lhs", TypeRule::INDEX).operand("rhs", TypeRule::INDEX)
}

fn binary(name: &str, operation: IntOp) -> OpDef {
    on_two_indices(&format!("index.{name}"))
        .result("result", TypeRule::INDEX)
        .format("$lhs `,` $rhs attr-dict")
        .effects(int_effects(operation))
        .meaning(move |m, _, _| portable(m, operation))
}

fn cast(name: &str, resize: IntOp) -> OpDef {
    let integer = TypeRule::Matches("an integer or index", |m, ty| m.int_width(ty).is_some());
    let is_index = |m: &Module, value| m.value_type(value) == Type::INDEX;
    OpDef::new(name)
        .operand("input", integer)
        .result("output", integer)
        .format("$input attr-dict `:` type($input) `to` type($output)")
        .check(move |m, op| {
            let one_side = is_index(m, m.operands(op)[0]) != is_index(m, m.results(op)[0]);
            require(one_side, "casts between index and an integer type")
        })
        .pure()
        // A cast to index agrees with its own truncation on every target.
        .meaning(
            move |m, op, _| {
                if is_index(m, m.operands(op)[0]) { portable(m, resize) } else { resize.into() }
            },
        )
}
