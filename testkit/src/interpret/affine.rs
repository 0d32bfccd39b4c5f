//! Affine maps and sets, evaluated on numbers.

use num_bigint::BigInt;
use num_integer::Integer as _;
use regionflow_ir::{AffineExpr, AffineOp, Constraint, Module, Op, Type};

use super::datum::Reading;
use super::{Datum, Step, undefined, unsupported};

/// The operands of one map or set of an op: its dimensions, then its symbols.
struct Point<'a> {
    op: Op,
    operands: &'a [Datum],
    dimensions: u32,
    index_width: u32,
}

impl<'a> Point<'a> {
    fn new(module: &Module, op: Op, operands: &'a [Datum], dimensions: u32) -> Self {
        Self { op, operands, dimensions, index_width: index_width(module) }
    }

    fn value(&self, expr: &AffineExpr) -> Step<BigInt> {
        let operand =
            |position: u32| Ok(self.operands[position as usize].decisive(self.op)?.signed());
        let number = match expr {
            AffineExpr::Dim(position) => operand(*position)?,
            AffineExpr::Symbol(position) => operand(self.dimensions + position)?,
            AffineExpr::Constant(number) => BigInt::from(*number),
            AffineExpr::Binary(operator, lhs, rhs) => {
                let (a, b) = (self.value(lhs)?, self.value(rhs)?);
                match operator {
                    AffineOp::Add => a + b,
                    AffineOp::Mul => a * b,
                    _ if b <= BigInt::ZERO => {
                        return Err(undefined(self.op, "an affine divisor below 1"));
                    }
                    AffineOp::Mod => a.mod_floor(&b),
                    AffineOp::FloorDiv => a.div_floor(&b),
                    AffineOp::CeilDiv => a.div_ceil(&b),
                }
            }
        };
        // MLIR reorders affine expressions as if they could not overflow.
        let fits = Reading::Signed.fits(self.index_width, &number);
        fits.then_some(number).ok_or(undefined(self.op, "an affine expression that overflows"))
    }
}

pub(super) fn index_width(module: &Module) -> u32 {
    module.int_width(Type::INDEX).expect("an index is an integer")
}

/// The results of the map in the attribute `name` of `op`.
pub(super) fn apply(module: &Module, op: Op, name: &str, operands: &[Datum]) -> Step<Vec<BigInt>> {
    let map = module.attr(op, name).and_then(|attr| module.as_affine_map(attr));
    let map = map.ok_or_else(|| unsupported(module, op))?;
    let point = Point::new(module, op, operands, map.dims);
    map.results.iter().map(|expr| point.value(expr)).collect()
}

/// The result of `affine.apply`, `affine.min` or `affine.max`.
pub(super) fn evaluate(module: &Module, op: Op, operands: &[Datum]) -> Step<Datum> {
    let results = apply(module, op, "map", operands)?.into_iter();
    let number = if module.op_name(op) == "affine.max" { results.max() } else { results.min() };
    Ok(Datum::int(index_width(module), number.ok_or_else(|| unsupported(module, op))?))
}

/// Whether the condition of an `affine.if` holds.
pub(super) fn holds(module: &Module, op: Op, operands: &[Datum]) -> Step<bool> {
    let set = module.attr(op, "condition").and_then(|attr| module.as_integer_set(attr));
    let set = set.ok_or_else(|| unsupported(module, op))?;
    let point = Point::new(module, op, operands, set.dims);
    set.constraints.iter().try_fold(true, |so_far, constraint| {
        Ok(so_far
            & match constraint {
                Constraint::Zero(expr) => point.value(expr)? == BigInt::ZERO,
                Constraint::NonNegative(expr) => point.value(expr)? >= BigInt::ZERO,
            })
    })
}
