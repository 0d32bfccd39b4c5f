//! The `int-range-optimizations` pass.

use regionflow_analyses::{IntRange, Ranges};
use regionflow_framework::{
    Bounds, Constant, FactTable, Flags, Int, IntOp, Meaning, Predicate, Program, Relation,
};
use regionflow_ir::define::Traits;
use regionflow_ir::{Addresses, CheckedMember, Module, Op, Signedness, Type, TypeKind};

use super::propagate::find_constants;
use crate::PassContext;

const REFLECT_BOUNDS: &str = "test.reflect_bounds";

/// A change to an op.
enum Edit {
    /// Computes the result of checked arithmetic with a plain op.
    Uncheck(CheckedMember),
    SetFlags(Flags),
    Reflect(Bounds),
}

/// Replaces constants and redundant ops, adds overflow flags, and fills in `test.reflect_bounds`.
pub(crate) fn optimize_ranges(module: &mut Module, context: &mut PassContext<'_>) {
    let reflects = module.intern_op_kind(REFLECT_BOUNDS);
    let addresses = Addresses::new(module);
    let solution = context.solve(&addresses, Ranges);
    let facts = solution.table();
    let constant = |fact: &IntRange| fact.constant().map(Constant::Int);
    let (substitutions, edits) = find_constants(module, context, facts, constant, |op, found| {
        if module.op_kind(op) == reflects {
            return Some((op, Edit::Reflect(facts.fact_at(op, 0)?.bounds()?)));
        }
        if let Some(member) = addresses.checked_member(op) {
            let is_needed = facts.fact(module.results(op)[0])?.constant().is_none();
            let is_plain = is_needed
                && !member.is_overflow
                && never_overflows(&addresses, facts, member.intrinsic);
            return is_plain.then_some((op, Edit::Uncheck(member)));
        }
        let is_flagged = module.has_traits(op, Traits::OVERFLOW_FLAGS);
        let site = IntSite::of(module, facts, op, |kind| is_flagged || may_be_redundant(kind));
        let site = site.filter(|site| site.result.constant().is_none())?;
        if is_flagged {
            return Some((op, Edit::SetFlags(site.more_flags()?)));
        }
        let (result, operand) =
            (module.results(op)[0], module.operands(op)[site.chosen_operand()?]);
        if module.value_type(result) == module.value_type(operand) {
            found.copies.push((result, operand));
        }
        None
    });
    context.discard(solution);
    for (op, edit) in edits {
        match edit {
            Edit::Uncheck(member) => {
                let plain = member.create_plain(module);
                set_overflow_flags(module, plain, member.promise);
                module.replace_all_uses(module.results(op)[0], module.results(plain)[0]);
            }
            Edit::SetFlags(flags) => set_overflow_flags(module, op, flags),
            Edit::Reflect(bounds) => reflect(module, op, bounds),
        }
    }
    substitutions.apply(module, |module, op| module.op_kind(op) == reflects);
}

/// Whether the overflow bit of `intrinsic` is false where no guard stands between the two.
fn never_overflows(
    addresses: &Addresses<'_>,
    facts: FactTable<'_, IntRange>,
    intrinsic: Op,
) -> bool {
    const USES_SEARCHED: usize = 8;
    let module = addresses.module();
    let segment = |op| facts.reachability().graph().position(op).map(|at| at.segment);
    module.uses(module.results(intrinsic)[0]).take(USES_SEARCHED).any(|each| {
        addresses.checked_member(each.op).is_some_and(|member| member.is_overflow)
            && segment(each.op) == segment(intrinsic)
            && facts.fact(module.results(each.op)[0]).and_then(IntRange::constant)
                == Some(false.into())
    })
}

/// An integer operation that can run, with the facts of its operands where it reads them.
pub(super) struct IntSite<'a> {
    pub op: IntOp,
    pub flags: Flags,
    pub operands: smallvec::SmallVec<[&'a IntRange; 3]>,
    pub result: &'a IntRange,
    relation: Relation,
}

impl<'a> IntSite<'a> {
    /// The site of `op`, if it is an operation that `wanted` accepts.
    pub fn of(
        module: &Module,
        facts: FactTable<'a, IntRange>,
        op: Op,
        wanted: impl FnOnce(IntOp) -> bool,
    ) -> Option<Self> {
        let &[result] = module.results(op) else { return None };
        let Meaning::Int(kind, flags) = module.meaning(op, 0) else { return None };
        let count = Some(module.operands(op).len())
            .filter(|&count| count == kind.arity() && wanted(kind))?;
        Some(Self {
            op: kind,
            flags,
            operands: (0..count).map(|index| facts.fact_at(op, index)).collect::<Option<_>>()?,
            result: facts.fact(result)?,
            relation: facts.relation_at(op, result),
        })
    }

    /// The position of an operand that the result always equals.
    fn chosen_operand(&self) -> Option<usize> {
        match self.operands[..] {
            [condition, _, _] => Some(if condition.constant()?.is_zero() { 2 } else { 1 }),
            [only] if self.op == IntOp::Abs => only.is_non_negative().then_some(0),
            [left, right] => {
                let position = chosen_of_two(self.op, left, right, self.relation)?;
                // The operands of an `index` op may have only 32 bits on the target.
                let narrow = |fact| {
                    IntRange::evaluate(IntOp::ResizeS, Flags::empty(), &[fact], 32, Relation::all())
                };
                let on_target =
                    || chosen_of_two(self.op, &narrow(left), &narrow(right), Relation::all());
                (!self.flags.contains(Flags::PORTABLE) || on_target() == Some(position))
                    .then_some(position)
            }
            _ => None,
        }
    }

    /// All overflow flags that hold, if the op lacks one of them.
    fn more_flags(&self) -> Option<Flags> {
        // Two uses of one undefined value may differ, and a flag would turn that into poison.
        let relation =
            if self.relation == Relation::EQUAL { Relation::all() } else { self.relation };
        let kept = IntRange::kept_flags(self.op, &self.operands, self.result.width()?, relation);
        let more = (kept & (Flags::NSW | Flags::NUW)) - self.flags;
        (!more.is_empty()).then_some(self.flags | more)
    }
}

fn may_be_redundant(op: IntOp) -> bool {
    use IntOp::*;
    matches!(op, Select | Abs | MinS | MinU | MaxS | MaxU | RemS | RemU | Mod | And | Or)
}

fn chosen_of_two(
    op: IntOp,
    left: &IntRange,
    right: &IntRange,
    relation: Relation,
) -> Option<usize> {
    use IntOp::*;
    if left.is_unknown() && right.is_unknown() && relation.is_all() {
        return None;
    }
    let holds = |predicate| {
        let answer =
            IntRange::evaluate(Compare(predicate), Flags::empty(), &[left, right], 1, relation);
        answer.constant().is_some_and(|answer| !answer.is_zero())
    };
    let either =
        |keeps_left: Predicate| [keeps_left, keeps_left.swapped()].into_iter().position(holds);
    match op {
        MinS => either(Predicate::Sle),
        MinU => either(Predicate::Ule),
        MaxS => either(Predicate::Sge),
        MaxU => either(Predicate::Uge),
        RemU => holds(Predicate::Ult).then_some(0),
        Mod => (left.is_non_negative() && holds(Predicate::Slt)).then_some(0),
        RemS => {
            let magnitude = |fact| {
                IntRange::evaluate(
                    Abs,
                    Flags::empty(),
                    &[fact],
                    left.width().unwrap_or(0),
                    Relation::all(),
                )
            };
            let in_order = left.is_non_negative() && holds(Predicate::Slt);
            in_order.then_some(0).or_else(|| {
                chosen_of_two(RemU, &magnitude(left), &magnitude(right), Relation::all())
            })
        }
        And | Or => {
            let (left, right) = (left.known_bits()?, right.known_bits()?);
            // Each bit must be neutral in the other operand, or absorbing in the chosen one.
            let pairs = match op {
                And => [(&left.zeros, &right.ones), (&right.zeros, &left.ones)],
                _ => [(&left.ones, &right.zeros), (&right.ones, &left.zeros)],
            };
            pairs.into_iter().position(|(absorbing, neutral)| (absorbing | neutral).is_all_ones())
        }
        _ => None,
    }
}

fn set_overflow_flags(module: &mut Module, op: Op, flags: Flags) {
    let bits = i64::from(flags.contains(Flags::NSW)) | i64::from(flags.contains(Flags::NUW)) << 1;
    let bits = module.i64_attr(Type::I32, bits);
    module.set_attr(op, "overflowFlags", bits);
}

/// Writes `bounds` as MLIR does: as `index` for that type, and else as signed and unsigned integers.
fn reflect(module: &mut Module, op: Op, Bounds { smin, smax, umin, umax }: Bounds) {
    let is_index = module.element_type(module.value_type(module.results(op)[0])) == Type::INDEX;
    let mut write = |name, signedness, number: Int| {
        let width = number.width();
        let attr = match signedness {
            Signedness::Unsigned if is_index => {
                module.int_attr(Type::INDEX, number.resize_unsigned(64))
            }
            _ if is_index => module.int_attr(Type::INDEX, number),
            _ => {
                let ty = module.intern_type(TypeKind::Integer { width, signedness });
                module.int_attr(ty, number)
            }
        };
        module.set_attr(op, name, attr);
    };
    write("smin", Signedness::Signed, smin);
    write("smax", Signedness::Signed, smax);
    write("umin", Signedness::Unsigned, umin);
    write("umax", Signedness::Unsigned, umax);
}
