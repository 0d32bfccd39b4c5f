//! Affine expressions as formulas over an op's operands.
//!
//! The dialect leaves signed overflow undefined, so sums and products promise not to wrap.

use regionflow_framework::{Bounds, Flags, Formula, IntOp, Predicate};

use crate::dialects::mixed::{index_constant, index_width};
use crate::limits::MAX_AFFINE_SIZE;
use crate::{AffineConstraint, AffineExpr, AffineMap, AffineOp, IntegerSet, Module};

/// A map or set, applied to consecutive operands: the dimensions, and then the symbols.
#[derive(Clone, Copy)]
pub(super) struct Application<'m> {
    module: &'m Module,
    first_dim: usize,
    first_symbol: usize,
}

impl<'m> Application<'m> {
    pub(super) fn new(module: &'m Module, first_operand: usize, dims: u32) -> Self {
        Self { module, first_dim: first_operand, first_symbol: first_operand + dims as usize }
    }

    fn formula(self, expr: &AffineExpr) -> Formula {
        match expr {
            AffineExpr::Dim(dim) => Formula::Operand(self.first_dim + *dim as usize),
            AffineExpr::Symbol(symbol) => Formula::Operand(self.first_symbol + *symbol as usize),
            AffineExpr::Constant(number) => index_constant(self.module, *number),
            _ if let Some(sides) = self.difference(expr) => self.apply(IntOp::Sub, sides),
            AffineExpr::Binary(op, lhs, rhs) => {
                self.apply(int_op(*op), [self.formula(lhs), self.formula(rhs)])
            }
        }
    }

    fn apply(self, op: IntOp, operands: [Formula; 2]) -> Formula {
        let is_exact = matches!(op, IntOp::Add | IntOp::Sub | IntOp::Mul);
        let flags = if is_exact { Flags::NSW } else { Flags::empty() };
        Formula::Apply { op, flags, width: index_width(self.module), operands: operands.into() }
    }

    /// The `a` and `b * k` of `a + b * -k`, in either order. A subtraction profits from `b < a`.
    ///
    /// If `k` is 2, 4, 8 and so on, `b * -k` may be the least index, whose negation overflows.
    fn difference(self, expr: &AffineExpr) -> Option<[Formula; 2]> {
        let AffineExpr::Binary(AffineOp::Add, lhs, rhs) = expr else { return None };
        [(lhs, rhs), (rhs, lhs)].into_iter().find_map(|(minuend, term)| {
            let AffineExpr::Binary(AffineOp::Mul, scaled, factor) = &**term else { return None };
            let subtrahend = match **factor {
                AffineExpr::Constant(-1) => self.formula(scaled),
                AffineExpr::Constant(factor @ ..-1) if !factor.unsigned_abs().is_power_of_two() => {
                    let factor = index_constant(self.module, -factor);
                    self.apply(IntOp::Mul, [self.formula(scaled), factor])
                }
                _ => return None,
            };
            Some([self.formula(minuend), subtrahend])
        })
    }

    /// The least or greatest of some expressions, of which there is at least one.
    pub(super) fn extreme(self, op: IntOp, exprs: &[AffineExpr]) -> Formula {
        if !are_small(exprs) {
            return unknown(index_width(self.module));
        }
        balanced(op, index_width(self.module), exprs, &|expr| self.formula(expr))
    }

    /// Whether the operands are in `set`, as one bit.
    pub(super) fn membership(self, set: &IntegerSet) -> Formula {
        let exprs = set
            .constraints
            .iter()
            .map(|(AffineConstraint::Zero(e) | AffineConstraint::NonNegative(e))| e);
        match set.constraints.as_slice() {
            _ if !are_small(exprs) => unknown(1),
            [] => Formula::Constant(true.into()),
            constraints => balanced(IntOp::And, 1, constraints, &|each| self.comparison(each)),
        }
    }

    /// The expressions of the constraints of `set`, which its membership does not add up.
    pub(super) fn constraints(self, set: &IntegerSet) -> Vec<Formula> {
        let exprs = (set.constraints.iter())
            .map(|(AffineConstraint::Zero(e) | AffineConstraint::NonNegative(e))| e);
        match are_small(exprs.clone()) {
            true => exprs.map(|expr| self.formula(expr)).collect(),
            false => Vec::new(),
        }
    }

    /// A constraint, with `a - b >= 0` as `a >= b`, which tells a branch about both sides.
    fn comparison(self, constraint: &AffineConstraint) -> Formula {
        let (predicate, expr) = match constraint {
            AffineConstraint::Zero(expr) => (Predicate::Eq, expr),
            AffineConstraint::NonNegative(expr) => (Predicate::Sge, expr),
        };
        // `a - b - 1 >= 0` is how a set says `a > b`.
        if let AffineConstraint::NonNegative(AffineExpr::Binary(AffineOp::Add, lhs, rhs)) =
            constraint
            && **rhs == AffineExpr::Constant(-1)
            && let Some(sides) = self.difference(lhs)
        {
            return Formula::apply(IntOp::Compare(Predicate::Sgt), 1, sides);
        }
        let sides = match expr {
            _ if let Some(sides) = self.difference(expr) => sides,
            AffineExpr::Binary(AffineOp::Add, lhs, rhs)
                if let AffineExpr::Constant(number) = **rhs
                    && let Some(negated) = number.checked_neg() =>
            {
                [self.formula(lhs), index_constant(self.module, negated)]
            }
            _ => [self.formula(expr), index_constant(self.module, 0)],
        };
        Formula::apply(IntOp::Compare(predicate), 1, sides)
    }
}

/// The results of `map`, whose inputs start at the operand `first_operand`, unless it is too large.
pub(super) fn results(
    module: &Module,
    map: &AffineMap,
    first_operand: usize,
) -> Option<Vec<Formula>> {
    let application = Application::new(module, first_operand, map.dims);
    are_small(&map.results)
        .then(|| map.results.iter().map(|expr| application.formula(expr)).collect())
}

/// Whether `exprs` are within [`MAX_AFFINE_SIZE`]. Any number of ops may share one map, so the work
/// for each must not grow with it, and this test stops at the limit.
pub(super) fn are_small<'e>(exprs: impl IntoIterator<Item = &'e AffineExpr>) -> bool {
    fn left_after(room: usize, expr: &AffineExpr) -> Option<usize> {
        let room = room.checked_sub(1)?;
        match expr {
            AffineExpr::Binary(_, lhs, rhs) => left_after(left_after(room, lhs)?, rhs),
            _ => Some(room),
        }
    }
    exprs.into_iter().try_fold(MAX_AFFINE_SIZE, left_after).is_some()
}

fn unknown(width: u32) -> Formula {
    Formula::Within(Bounds::full(width).into())
}

/// Whether `map` may divide by anything but a positive number.
pub(super) fn may_be_undefined(map: &AffineMap) -> bool {
    !are_small(&map.results) || map.results.iter().any(may_divide_badly)
}

fn may_divide_badly(expr: &AffineExpr) -> bool {
    let AffineExpr::Binary(op, lhs, rhs) = expr else { return false };
    let divides = !matches!(op, AffineOp::Add | AffineOp::Mul);
    divides && !matches!(**rhs, AffineExpr::Constant(1..))
        || may_divide_badly(lhs)
        || may_divide_badly(rhs)
}

fn int_op(op: AffineOp) -> IntOp {
    match op {
        AffineOp::Add => IntOp::Add,
        AffineOp::Mul => IntOp::Mul,
        AffineOp::Mod => IntOp::Mod,
        AffineOp::FloorDiv => IntOp::FloorDivS,
        AffineOp::CeilDiv => IntOp::CeilDivS,
    }
}

/// Joins one or more items with `op`, in a tree that stays shallow however many they are.
fn balanced<T>(op: IntOp, width: u32, items: &[T], leaf: &dyn Fn(&T) -> Formula) -> Formula {
    if items.len() <= 1 {
        return leaf(&items[0]);
    }
    let halves: [_; 2] = items.split_at(items.len() / 2).into();
    Formula::apply(op, width, halves.map(|half| balanced(op, width, half, leaf)))
}
