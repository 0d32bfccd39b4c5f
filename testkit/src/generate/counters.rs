//! The counters that end loops, and the ways in which carried values change.

use super::Features;
use super::builder::Builder;
use super::conditions::PREDICATES;
use super::types::{Ty, Val};

/// The numbers from `first` to `first + mask`, wrapping. The mask is one less than a power of two.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub first: i128,
    pub mask: i128,
}

impl Span {
    pub fn exactly(first: i128) -> Self {
        Self { first, mask: 0 }
    }

    pub fn numbers(self, ty: Ty) -> impl Iterator<Item = i128> {
        (0..=self.mask).map(move |offset| ty.wrap(self.first.wrapping_add(offset)))
    }
}

/// `for (counter = start; counter <predicate> limit; counter = counter <op> step)`
#[derive(Clone, Copy)]
struct Plan {
    ty: Ty,
    start: Span,
    predicate: &'static str,
    limit: Span,
    op: &'static str,
    step: i128,
}

impl Plan {
    fn goes_on(&self, counter: i128, limit: i128) -> bool {
        let order = match self.predicate.starts_with('u') {
            true => self.ty.unsigned(counter).cmp(&self.ty.unsigned(limit)),
            false => counter.cmp(&limit),
        };
        match self.predicate.trim_start_matches(['s', 'u']) {
            "eq" => order.is_eq(),
            "ne" => order.is_ne(),
            "lt" => order.is_lt(),
            "le" => order.is_le(),
            "gt" => order.is_gt(),
            _ => order.is_ge(),
        }
    }

    fn next(&self, counter: i128) -> i128 {
        self.ty.wrap(match self.op {
            "addi" => counter.wrapping_add(self.step),
            "subi" => counter.wrapping_sub(self.step),
            "muli" => counter.wrapping_mul(self.step),
            _ => counter / self.step,
        })
    }

    /// The most trips that the loop takes, unless that is over `at_most`. It may test its counter
    /// before the first step or only after it.
    fn trips(&self, at_most: usize) -> Option<usize> {
        let mut most = 0;
        for start in self.start.numbers(self.ty).flat_map(|start| [start, self.next(start)]) {
            for limit in self.limit.numbers(self.ty) {
                let counters = std::iter::successors(Some(start), |&each| Some(self.next(each)));
                let end = counters.take(at_most + 1).position(|each| !self.goes_on(each, limit))?;
                most = most.max(end);
            }
        }
        Some(most)
    }
}

/// The counter of a loop that is sure to end.
pub(super) struct Counter {
    pub start: Val,
    pub trips: u32,
    limit: Val,
    plan: Plan,
}

impl Builder {
    /// How many trips to aim at. Only an outermost loop is ever long.
    pub fn trip_goal(&mut self) -> i128 {
        match self.rng.u8(..20) {
            0 if self.scope.trips == 1 => self.rng.i128(30..=140),
            1..=3 if self.scope.trips <= 3 => self.rng.i128(7..=18),
            _ if self.scope.trips > 20 => self.rng.i128(0..=2),
            _ => self.rng.i128(0..=6),
        }
    }

    /// A type that has room to count in.
    pub fn counter_type(&mut self) -> Ty {
        let ty = self.int_type();
        if ty == Ty::BOOL || self.chance(15) { Ty::Index } else { ty }
    }

    pub fn span_from(&mut self, first: i128, percent_wide: u8) -> Span {
        Span { first, mask: if self.chance(percent_wide) { self.one_of(&[1, 3, 3, 7]) } else { 0 } }
    }

    /// A value that lies in `span`.
    pub fn value_in(&mut self, ty: Ty, span: Span) -> Val {
        let first = self.constant(ty, span.first);
        if span.mask == 0 {
            return first;
        }
        let (value, mask) = (self.variable(ty), self.constant(ty, span.mask));
        let offset = self.plain("andi", value, mask);
        if span.first == 0 { offset } else { self.plain("addi", offset, first) }
    }

    fn propose_plan(&mut self, ty: Ty, goal: i128) -> Plan {
        let first = if self.chance(40) { 0 } else { self.number(ty) };
        let (op, step) = match self.rng.u8(..12) {
            0 => (self.one_of(&["muli", "divsi"]), self.rng.i128(2..=3)),
            1 => ("addi", self.number(ty)),
            2 | 3 => ("subi", self.rng.i128(1..=4)),
            _ => ("addi", self.one_of(&[1, 1, 1, 1, -1, 2, 3, 4, -3, 6])),
        };
        let (start, predicate) = (self.span_from(first, 20), self.one_of(&PREDICATES));
        let mut plan = Plan { ty, start, predicate, limit: start, op, step };
        let last = (0..goal).fold(first, |counter, _| plan.next(counter));
        let limit = last.wrapping_add(self.one_of(&[0, 0, 0, 1, -1]));
        plan.limit = self.span_from(limit, 30);
        plan
    }

    /// Writes the start and the limit of a new counter.
    pub fn counter(&mut self) -> Counter {
        let (ty, goal) = (self.counter_type(), self.trip_goal());
        let (plan, trips) = loop {
            let plan = self.propose_plan(ty, goal);
            // Most predicates end a loop at once, so few of those plans may pass.
            match plan.trips(goal as usize + 8) {
                Some(trips) if trips > 0 || self.chance(8) => break (plan, trips),
                _ => {}
            }
        };
        let (start, limit) = (self.value_in(ty, plan.start), self.value_in(ty, plan.limit));
        Counter { start, trips: trips as u32 + 1, limit, plan }
    }

    /// Whether the loop goes on when its counter is `value`.
    pub fn counter_test(&mut self, counter: &Counter, value: Val) -> Val {
        let (predicate, limit) = (counter.plan.predicate, counter.limit);
        let mut spellings = vec![self.comparison_text(predicate, value, limit)];
        if self.chance(12) {
            let (other, tested) = (self.variable(value.ty), self.one_of(&PREDICATES));
            spellings.push(self.comparison_text(tested, value, other));
            self.scope.compared.push([value, other]);
        } else if self.chance(12) {
            let other = self.condition();
            spellings.push(format!("arith.andi {other}, {other} : i1"));
        } else {
            self.scope.compared.push([value, limit]);
        }
        let test = self.risky_op(Ty::BOOL, spellings);
        self.mark_loop_bound();
        if self.chance(20) {
            let also = self.condition();
            return self.plain("andi", test, also);
        }
        test
    }

    pub fn counter_step(&mut self, counter: &Counter, value: Val) -> Val {
        self.with_constant(counter.plan.op, value, counter.plan.step)
    }

    /// The values that a loop carries into its next trip, in place of `carried`.
    pub fn advance_all(&mut self, carried: &[Val]) -> Vec<Val> {
        let mut next: Vec<_> = carried.iter().map(|&value| self.advance(value)).collect();
        if let [first, .., last] = &mut next[..]
            && first.ty == last.ty
            && self.chance(20)
        {
            std::mem::swap(first, last);
        }
        next
    }

    /// The next value of something that a loop carries.
    pub fn advance(&mut self, value: Val) -> Val {
        let ty = value.ty;
        if !matches!(ty, Ty::Int(_) | Ty::Index | Ty::Vector(_)) {
            return if self.chance(30) { value } else { self.pick(ty) };
        }
        let may_nest = self.has_room() && self.scope.depth < 4;
        match self.rng.u8(..20) {
            0 => value,
            1 | 2 => self.pick(ty),
            3 | 4 if ty.is_scalar_int() => {
                let next = self.any_binary(value);
                if next.ty == ty { next } else { self.cast(next, ty) }
            }
            5 | 6 => {
                let (next, condition) = (self.accumulate(value), self.condition());
                let other = if self.chance(70) { value } else { self.advance(value) };
                self.select(condition, next, other)
            }
            7 | 8 if may_nest && self.has(Features::REGIONS) => self.advance_in_arms(value),
            9 | 10 if may_nest && self.has(Features::LOOPS) => self.for_loop(&[value])[0],
            11 | 12 => {
                let (next, limit) = (self.accumulate(value), self.number(ty));
                let name = self.one_of(&["minsi", "minui", "maxsi", "remui", "remsi", "andi"]);
                self.with_constant(name, next, limit)
            }
            13 => {
                let (next, limit) = (self.accumulate(value), self.any_constant(ty));
                let predicate = self.one_of(&PREDICATES);
                let (done, restart) = (self.compare(predicate, next, limit), self.any_constant(ty));
                self.select(done, restart, next)
            }
            15 if ty.is_scalar_int() => {
                let other = self.cast_target();
                let cast = self.cast(value, other);
                let sum = self.accumulate(cast);
                self.cast(sum, ty)
            }
            14 => {
                let next = self.advance(value);
                self.accumulate(next)
            }
            _ => self.accumulate(value),
        }
    }

    /// `value` plus or minus an amount: constant, small, or anything.
    fn accumulate(&mut self, value: Val) -> Val {
        let ty = value.ty;
        let amount = match self.rng.u8(..10) {
            0..=3 => {
                let number = self.rng.i128(-2..=6);
                self.constant(ty, number)
            }
            4 | 5 => self.any_constant(ty),
            6 | 7 => {
                let source = self.variable(ty);
                self.confine(source)
            }
            _ => self.variable(ty),
        };
        let name = self.one_of(&["addi", "addi", "addi", "subi"]);
        if self.chance(20) {
            self.binary(name, amount, value)
        } else {
            self.binary(name, value, amount)
        }
    }
}
