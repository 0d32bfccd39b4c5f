//! Integer arithmetic, comparisons, selection and casts.

use regionflow_framework::{Effects, Flags, IntOp, Meaning, Pointer, Predicate};

use super::{fixed, is_set, uniform, words};
use crate::define::{OpDef, Traits};
use crate::dialects::shared::int_effects;
use crate::{Module, Op};

type FlagReader = fn(&Module, Op) -> Flags;

const PLAIN: FlagReader = |_, _| Flags::empty();
const EXACT: FlagReader = |module, op| flag(module, op, "isExact", Flags::EXACT);
const DISJOINT: FlagReader = |module, op| flag(module, op, "isDisjoint", Flags::DISJOINT);
const NON_NEGATIVE: FlagReader = |module, op| flag(module, op, "nonNeg", Flags::NON_NEGATIVE);

const OPERATIONS: [(&str, IntOp, FlagReader); 17] = [
    ("add", IntOp::Add, overflow),
    ("sub", IntOp::Sub, overflow),
    ("mul", IntOp::Mul, overflow),
    ("sdiv", IntOp::DivS, EXACT),
    ("udiv", IntOp::DivU, EXACT),
    ("srem", IntOp::RemS, PLAIN),
    ("urem", IntOp::RemU, PLAIN),
    ("and", IntOp::And, PLAIN),
    ("or", IntOp::Or, DISJOINT),
    ("xor", IntOp::Xor, PLAIN),
    ("shl", IntOp::Shl, overflow),
    ("ashr", IntOp::ShrS, EXACT),
    ("lshr", IntOp::ShrU, EXACT),
    ("select", IntOp::Select, PLAIN),
    ("sext", IntOp::ResizeS, PLAIN),
    ("zext", IntOp::ResizeU, NON_NEGATIVE),
    ("trunc", IntOp::ResizeU, overflow),
];

pub(super) fn ops() -> impl Iterator<Item = OpDef> {
    let operations = OPERATIONS.into_iter().map(|(name, operation, flags)| {
        let def = match operation.arity() {
            2 => uniform(name, 2),
            operands => fixed(name, operands, 1),
        };
        let def = match name {
            "add" | "sub" | "mul" | "shl" | "trunc" => def.traits(Traits::OVERFLOW_FLAGS),
            "sdiv" => def.unsigned("llvm.udiv"),
            "srem" => def.unsigned("llvm.urem"),
            "ashr" => def.unsigned("llvm.lshr"),
            "sext" => def.unsigned("llvm.zext"),
            _ => def,
        };
        def.effects(int_effects(operation))
            .meaning(move |module, op, _| Meaning::Int(operation, flags(module, op)))
    });
    let compare = fixed("icmp", 2, 1)
        .unsigned("llvm.icmp")
        .check(|module, op| {
            predicate(module, op).map(drop).ok_or("needs a 'predicate' from 0 to 9".into())
        })
        .effects(|_, _| Effects::pointing(Pointer::Inspects))
        .meaning(|module, op, _| {
            predicate(module, op).map_or(Meaning::Unknown, |each| IntOp::Compare(each).into())
        });
    operations.chain([compare])
}

fn predicate(module: &Module, op: Op) -> Option<Predicate> {
    let number = module.as_i64(module.attr(op, "predicate")?)?;
    Predicate::ALL.get(usize::try_from(number).ok()?).copied()
}

pub(super) fn flag(module: &Module, op: Op, name: &str, flag: Flags) -> Flags {
    if is_set(module, op, name) { flag } else { Flags::empty() }
}

/// The overflow flags, which are a bit set, or `#llvm.overflow<nsw, nuw>` in older text.
fn overflow(module: &Module, op: Op) -> Flags {
    const NAME: &str = "overflowFlags";
    let bits = module.attr(op, NAME).and_then(|attr| module.as_i64(attr));
    let has = |bit, word| {
        bits.map_or_else(
            || words(module, op, NAME).any(|each| each == word),
            |bits| bits & bit != 0,
        )
    };
    let mut flags = Flags::empty();
    flags.set(Flags::NSW, has(1, "nsw"));
    flags.set(Flags::NUW, has(2, "nuw"));
    flags
}
