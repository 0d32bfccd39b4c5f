//! Guards, in the shapes that branch refinement traces, and the ops that use them without branching.

use super::Features;
use super::builder::Builder;
use super::types::{Ty, Val};

pub(super) const PREDICATES: [&str; 10] =
    ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];

impl Builder {
    /// A truth value. The values that it tests become the likeliest operands of what follows.
    pub fn condition(&mut self) -> Val {
        self.condition_within(2)
    }

    fn condition_within(&mut self, depth: u32) -> Val {
        match self.rng.u8(..24) {
            0..=4 if depth > 0 => {
                let (lhs, rhs) =
                    (self.condition_within(depth - 1), self.condition_within(depth - 1));
                let name = self.one_of(&["andi", "andi", "andi", "ori", "ori", "ori", "xori"]);
                self.plain(name, lhs, rhs)
            }
            5 | 6 if depth > 0 => {
                let inner = self.condition_within(depth - 1);
                self.negation(inner)
            }
            7 | 11 | 12 if depth > 0 => {
                let inner = self.condition_within(depth - 1);
                self.disguise(inner)
            }
            8 | 9 => self.pick(Ty::BOOL),
            10 if self.has(Features::FLOATS) => self.float_comparison(),
            _ => self.comparison(),
        }
    }

    pub fn negation(&mut self, condition: Val) -> Val {
        let truth = self.constant(Ty::BOOL, 1);
        self.plain("xori", condition, truth)
    }

    /// A condition that depends on `inner` the way front ends write `&&`, `||` and `!= 0`.
    fn disguise(&mut self, inner: Val) -> Val {
        if self.scope.may_branch && self.has(Features::BRANCHES) && self.chance(35) {
            return self.short_circuit(inner);
        }
        if self.has(Features::REGIONS) && self.chance(35) {
            let tests_when = self.chance(50);
            return self.choose(inner, &[Ty::BOOL], |this, taken| {
                vec![if taken == tests_when {
                    this.comparison()
                } else {
                    this.any_constant(Ty::BOOL)
                }]
            })[0];
        }
        if self.chance(50) {
            let mut arms = [self.comparison(), self.any_constant(Ty::BOOL)];
            self.rng.shuffle(&mut arms);
            return self.select(inner, arms[0], arms[1]);
        }
        let ty = self.int_type();
        let (mut wide, number) = (self.cast(inner, ty), self.one_of(&[0, 0, 1, -1]));
        if self.chance(35) {
            let (other, name) = (self.comparison(), self.one_of(&["andi", "ori"]));
            let other = self.cast(other, ty);
            wide = self.plain(name, wide, other);
        }
        let (constant, predicate) = (self.constant(ty, number), self.one_of(&PREDICATES[..3]));
        self.compare(predicate, wide, constant)
    }

    /// A pair of scalars that was compared before, in either order.
    pub fn compared_pair(&mut self) -> Option<[Val; 2]> {
        let mut pair = *self.rng.choice(self.scope.compared.iter().rev().take(3))?;
        self.rng.shuffle(&mut pair);
        Some(pair)
    }

    pub fn comparison(&mut self) -> Val {
        let predicate = self.one_of(&PREDICATES);
        if let Some([lhs, rhs]) = self.compared_pair().filter(|_| self.chance(40)) {
            let [lhs, rhs] = self.related_pair([lhs, rhs]);
            return self.compare(predicate, lhs, rhs);
        }
        let subject = self.integer();
        if self.chance(8) {
            let (first, second) = (self.variable(subject.ty), self.pick(subject.ty));
            let name = self.one_of(&["minsi", "minui", "maxsi", "maxui"]);
            let extreme = self.binary(name, first, second);
            self.scope.compared.extend([[subject, first], [subject, second]]);
            return self.compare(predicate, subject, extreme);
        }
        let mut lhs = subject;
        while self.chance(35) {
            lhs = self.derive(lhs);
        }
        let rhs = if self.chance(60) { self.any_constant(lhs.ty) } else { self.variable(lhs.ty) };
        self.offer(&[subject]);
        if self.chance(20) {
            self.compare(predicate, rhs, lhs)
        } else {
            self.compare(predicate, lhs, rhs)
        }
    }

    /// Two values whose order may follow from that of `pair`, or may only seem to.
    fn related_pair(&mut self, [lhs, rhs]: [Val; 2]) -> [Val; 2] {
        match self.rng.u8(..10) {
            0..=2 => [self.offset(lhs), rhs],
            3 => [self.offset(lhs), self.offset(rhs)],
            4 | 5 => {
                let others = self.scope.compared.iter().rev().take(3).flatten().copied();
                let others: Vec<_> = others.filter(|other| other.ty == lhs.ty).collect();
                [lhs, self.one_of(&others)]
            }
            6 => {
                let ty = self.cast_target();
                [self.cast(lhs, ty), self.cast(rhs, ty)]
            }
            7 => {
                let names = ["minsi", "maxsi", "minui", "maxui", "andi", "ori", "remui", "divui"];
                let (name, other) = (self.one_of(&names), self.variable(lhs.ty));
                let (first, second) = if self.chance(50) { (lhs, other) } else { (other, lhs) };
                [self.binary(name, first, second), if self.chance(50) { rhs } else { lhs }]
            }
            _ => [lhs, rhs],
        }
    }

    fn offset(&mut self, value: Val) -> Val {
        let (name, number) = (self.one_of(&["addi", "subi"]), self.one_of(&[1, 1, -1, 2, 5]));
        self.with_constant(name, value, number)
    }

    /// A value from which something about `value` can be inferred.
    pub fn derive(&mut self, value: Val) -> Val {
        match self.rng.u8(..8) {
            0 | 1 => {
                let ty = self.cast_target();
                self.cast(value, ty)
            }
            2 => self.offset(value),
            3..=5 => {
                let name = self.one_of(&["addi", "subi", "andi", "andi", "remui", "remsi", "xori"]);
                let number = self.number(value.ty);
                self.with_constant(name, value, number)
            }
            _ => self.any_binary(value),
        }
    }

    /// The text of a comparison.
    pub fn comparison_text(&mut self, predicate: &str, lhs: Val, rhs: Val) -> String {
        if self.prefers_index_dialect(lhs.ty) {
            format!("index.cmp {predicate}({lhs}, {rhs})")
        } else {
            format!("arith.cmpi {predicate}, {lhs}, {rhs} : {}", lhs.ty)
        }
    }

    pub fn compare(&mut self, predicate: &str, lhs: Val, rhs: Val) -> Val {
        if lhs.ty.is_scalar_int() {
            self.scope.compared.push([lhs, rhs]);
        }
        let text = self.comparison_text(predicate, lhs, rhs);
        self.op(lhs.ty.with_width(1), text)
    }

    pub fn select(&mut self, condition: Val, yes: Val, no: Val) -> Val {
        let ty = yes.ty;
        let types = if condition.ty == Ty::BOOL {
            ty.to_string()
        } else {
            format!("{}, {ty}", condition.ty)
        };
        self.op(ty, format!("arith.select {condition}, {yes}, {no} : {types}"))
    }

    pub fn guarded_select(&mut self) {
        let condition = self.condition();
        let [yes, no] = self.compared_pair().filter(|_| self.chance(30)).unwrap_or_else(|| {
            let ty = if self.chance(75) { self.integer().ty } else { self.any_type() };
            [self.pick(ty), self.pick(ty)]
        });
        let yes = if yes.ty.is_scalar_int() && self.chance(30) { self.offset(yes) } else { yes };
        self.select(condition, yes, no);
    }

    /// Asserts a condition, or else its opposite, or else nothing.
    pub fn assertion(&mut self) {
        let condition = self.condition();
        let opposite = self.negation(condition);
        let assert = |value| format!("cf.assert {value}, \"failed\"");
        self.risky_line(vec![String::new(), assert(opposite), assert(condition)]);
    }
}
