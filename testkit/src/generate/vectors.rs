//! Small vectors, whose elements differ but share one fact.

use super::builder::Builder;
use super::conditions::PREDICATES;
use super::types::{LANES, Ty, Val};

impl Builder {
    pub fn broadcast(&mut self, ty: Ty) -> Val {
        let scalar = self.variable(Ty::Int(ty.width()));
        self.op(ty, format!("\"vector.broadcast\"({scalar}) : ({}) -> {ty}", scalar.ty))
    }

    pub fn vector_op(&mut self) {
        let ty = Ty::Vector(self.element_width());
        let value = self.variable(ty);
        match self.rng.u8(..12) {
            0 => _ = self.broadcast(ty),
            1 => {
                let (element, lane) = (Ty::Int(ty.width()), self.rng.usize(..LANES));
                let position = format!("<{{static_position = array<i64: {lane}>}}>");
                self.op(
                    element,
                    format!("\"vector.extract\"({value}) {position} : ({ty}) -> {element}"),
                );
            }
            2..=4 => {
                let (other, predicate) = (self.pick(ty), self.one_of(&PREDICATES));
                let mut mask = self.compare(predicate, value, other);
                // A guard tells nothing about a vector once its elements have moved.
                if self.chance(30) {
                    let (order, ty) = ("<{mask = array<i64: 2, 0, 1>}>", mask.ty);
                    mask = self.op(
                        ty,
                        format!(
                            "\"vector.shuffle\"({mask}, {mask}) {order} : ({ty}, {ty}) -> {ty}"
                        ),
                    );
                }
                let otherwise = self.pick(ty);
                self.select(mask, value, otherwise);
            }
            5 => {
                let width = self.one_of(&[3, 8, 32]);
                let other = self.cast(value, Ty::Vector(width));
                self.cast(other, ty);
            }
            6 => self.extended(value),
            7 => _ = self.confine(value),
            _ => _ = self.any_binary(value),
        }
    }
}
