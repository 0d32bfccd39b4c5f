//! The ops of the `affine` dialect. Their operands are small, so that no expression overflows.

use super::builder::Builder;
use super::regions::iter_args;
use super::types::{Ty, Val, assigned, list, types_of};

/// The operands of a map or a set: one dimension, and one symbol.
struct Operands {
    dimension: Val,
    symbol: Val,
}

impl Operands {
    fn map(&self, results: &[String]) -> String {
        format!("affine_map<(d0)[s0] -> ({})>({})[{}]", list(results), self.dimension, self.symbol)
    }
}

impl Builder {
    /// Defines small values at the top of a function, where any value is a valid symbol.
    pub fn affine_symbols(&mut self) {
        for _ in 0..2 {
            let value = self.variable(Ty::Index);
            let size =
                if self.chance(75) { self.rng.i128(2..=15) } else { self.rng.i128(16..1 << 16) };
            let (name, size) =
                (self.one_of(&["remsi", "remui", "andi"]), self.constant(Ty::Index, size));
            let symbol = self.plain(name, value, size);
            self.scope.symbols.push(symbol);
            self.scope.dimensions.push(symbol);
        }
    }

    fn affine_operands(&mut self) -> Operands {
        let recent = self.rng.choice(self.scope.dimensions.iter().rev().take(3)).copied();
        let symbol = self.affine_symbol();
        Operands { dimension: recent.unwrap_or(symbol), symbol }
    }

    pub fn affine_symbol(&mut self) -> Val {
        *self.rng.choice(&self.scope.symbols).expect("each function starts with symbols")
    }

    /// The text between the brackets of an access, in a buffer of these sizes.
    pub fn affine_subscripts(&mut self, sizes: &[i128]) -> String {
        list(sizes.iter().map(|&size| {
            let Operands { dimension, symbol } = self.affine_operands();
            match self.rng.u8(..5) {
                0 | 1 => self.rng.i128(0..size).to_string(),
                2 => format!("({dimension} + symbol({symbol})) mod {size}"),
                _ => format!("({dimension} + {}) mod {size}", self.rng.u8(..3)),
            }
        }))
    }

    fn affine_expression(&mut self, depth: u32) -> String {
        if depth == 0 {
            return self.one_of(&["d0", "d0", "s0"]).to_owned();
        }
        let inner_depth = self.rng.u32(..depth);
        let inner = self.affine_expression(inner_depth);
        match self.rng.u8(..9) {
            8 => format!(
                "({inner} {} (s0 mod 5 + 1))",
                self.one_of(&["*", "mod", "floordiv", "ceildiv"])
            ),
            0 | 1 => format!("({inner} + {})", self.rng.i32(-9..=9)),
            2 => format!("({inner} * {})", self.rng.i32(-3..=4)),
            3 | 4 => format!(
                "({inner} {} {})",
                self.one_of(&["+", "-"]),
                self.affine_expression(depth - 1)
            ),
            _ => format!(
                "({inner} {} {})",
                self.one_of(&["mod", "floordiv", "ceildiv"]),
                self.rng.u8(1..=8)
            ),
        }
    }

    pub fn affine_op(&mut self) {
        let operands = self.affine_operands();
        let name = self.one_of(&["apply", "apply", "min", "max"]);
        let count = if name == "apply" { 1 } else { self.rng.usize(1..=3) };
        let mut results: Vec<_> = (0..count).map(|_| self.affine_expression(3)).collect();
        if count > 1 && self.chance(50) {
            results[0] = self.rng.i32(-4..=12).to_string();
        }
        let result = self.op(Ty::Index, format!("affine.{name} {}", operands.map(&results)));
        if name == "apply" {
            self.scope.dimensions.push(result);
        }
    }

    /// Splits an index into digits, and maybe puts some of them together in another basis.
    pub fn affine_digits(&mut self) {
        let (index, sizes) = (self.affine_operands().dimension, [0; 4].map(|_| self.rng.u8(1..=6)));
        let (digits, basis) = (self.fresh_all(&[Ty::Index; 3]), list(&sizes[..2]));
        let split =
            format!("affine.delinearize_index {index} into ({basis}) : index, index, index");
        self.line(format!("{}{split}", assigned(&digits)));
        self.offer(&digits);
        if self.chance(50) {
            let (parts, basis) = (list([digits[0], digits[2]]), list(&sizes[2..]));
            self.op(Ty::Index, format!("affine.linearize_index [{parts}] by ({basis}) : index"));
        }
    }

    pub fn affine_if(&mut self) {
        let Operands { dimension, symbol } = self.affine_operands();
        let constraints = list((0..self.rng.usize(1..=2)).map(|_| {
            format!("{} {} 0", self.affine_expression(2), self.one_of(&[">=", ">=", ">=", "=="]))
        }));
        self.offer(&[symbol, dimension]);
        self.two_armed(
            "affine",
            &format!("affine_set<(d0)[s0] : ({constraints})>({dimension})[{symbol}]"),
        );
    }

    /// The bounds of a loop that is at most `length` long.
    fn affine_bounds(&mut self, length: i128) -> String {
        let (first, operands) = (self.rng.i128(-4..=4), self.affine_operands());
        if self.chance(25) {
            let upper = operands.map(&[format!("d0 + {length}"), self.affine_expression(2)]);
            return format!("{} to min {upper}", operands.map(&["d0".to_owned()]));
        }
        let [lower, upper] = [("max", first), ("min", first + length)].map(|(keyword, number)| {
            match self.chance(40) {
                true => format!(
                    "{keyword} {}",
                    operands.map(&[number.to_string(), self.affine_expression(2)])
                ),
                false => number.to_string(),
            }
        });
        format!("{lower} to {upper}")
    }

    pub fn affine_for(&mut self) {
        let (goal, step) = (self.trip_goal(), self.one_of(&[1, 1, 2, 3]));
        let length = goal * step - self.rng.i128(0..=1);
        let (bounds, initial) = (self.affine_bounds(length), self.initial_values(2));
        let types = types_of(&initial);
        let (counter, carried, results) =
            (self.fresh(Ty::Index), self.fresh_all(&types), self.fresh_all(&types));
        let tail = iter_args(&carried, &initial);
        self.line(format!(
            "{}affine.for {counter} = {bounds} step {step}{tail} {{",
            assigned(&results)
        ));
        self.region(&carried, |this| {
            this.scope.dimensions.push(counter);
            this.loop_body("affine", counter, goal as u32 + 1, &carried);
        });
        self.line("}");
        self.offer(&results);
    }
}
