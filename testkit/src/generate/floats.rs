//! Floats, which matter to constant propagation and as unknown inputs to integer code.

use super::builder::Builder;
use super::types::{Ty, Val};

const PREDICATES: [&str; 16] = [
    "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule",
    "une", "uno", "true",
];

impl Builder {
    pub fn float_type(&mut self) -> Ty {
        Ty::Float(self.one_of(&[32, 32, 64]))
    }

    pub fn float_constant(&mut self, ty: Ty) -> Val {
        let number = match self.rng.u8(..8) {
            0 => self.one_of(&[f64::INFINITY, f64::NEG_INFINITY, f64::NAN, 1e30, 1e-40]),
            1 | 2 => self.one_of(&[0.0, -0.0, 1.0, -1.0, 0.1]),
            _ => f64::from(self.rng.i32(-20..=40)) / 4.0,
        };
        let bits =
            if ty.width() == 32 { (number as f32).to_bits().into() } else { number.to_bits() };
        self.op(ty, format!("arith.constant {bits:#x} : {ty}"))
    }

    pub fn float_comparison(&mut self) -> Val {
        let ty = self.float_type();
        let (lhs, rhs, predicate) = (self.pick(ty), self.pick(ty), self.one_of(&PREDICATES));
        self.op(Ty::BOOL, format!("arith.cmpf {predicate}, {lhs}, {rhs} : {ty}"))
    }

    /// The bits of a float, or zero for a NaN, whose bits are not specified.
    pub fn float_bits(&mut self, value: Val) -> Val {
        let (ty, int) = (value.ty, Ty::Int(value.ty.width()));
        let is_nan = self.op(Ty::BOOL, format!("arith.cmpf uno, {value}, {value} : {ty}"));
        let (zero, bits) = (self.constant(int, 0), self.fresh(int));
        self.line(format!("{bits} = arith.bitcast {value} : {ty} to {int}"));
        self.select(is_nan, zero, bits)
    }

    pub fn float_op(&mut self) {
        let ty = self.float_type();
        let (value, int) = (self.pick(ty), Ty::Int(self.element_width().min(64)));
        match self.rng.u8(..10) {
            0 | 1 => {
                let (source, name) = (self.variable(int), self.one_of(&["sitofp", "uitofp"]));
                self.op(ty, format!("arith.{name} {source} : {int} to {ty}"))
            }
            2 => {
                let (other, name) = (self.variable(int), self.one_of(&["fptosi", "fptoui"]));
                let safe = format!("arith.addi {other}, {other} : {int}");
                self.risky_op(int, vec![safe, format!("arith.{name} {value} : {ty} to {int}")])
            }
            3 if ty.width() == 32 => {
                self.op(Ty::Float(64), format!("arith.extf {value} : f32 to f64"))
            }
            3 => self.op(Ty::Float(32), format!("arith.truncf {value} : f64 to f32")),
            4 => self.op(ty, format!("arith.negf {value} : {ty}")),
            5 => self.float_comparison(),
            _ => {
                let name = self.one_of(&["addf", "subf", "mulf", "divf", "minimumf", "maximumf"]);
                let other = self.pick(ty);
                self.plain(name, value, other)
            }
        };
    }
}
