//! The ranges of a solve, and what they say of a goal.

use num_bigint::BigInt;
use regionflow_framework::control::{ControlGraph, Input, SegmentId, UnitId};
use regionflow_framework::handle::Table;
use regionflow_framework::{
    Bounds, Formula, Int, IntOp, Meaning, Op, Predicate, Program, Reachability, Relation, Solution,
    SparseForward, Value, ValueType,
};

use crate::IntRange;
use crate::linear::{Goal, HasRange, Number, Reading};

#[derive(Clone, Copy)]
pub(super) enum Definition {
    Result(Op, usize),
    Parameter(UnitId, SegmentId, usize),
}

/// A solved program.
pub(super) struct Facts<'a> {
    pub program: &'a dyn Program,
    pub graph: &'a ControlGraph,
    pub reachability: &'a Reachability<'a>,
    of_value: Box<dyn Fn(Value) -> Option<&'a IntRange> + 'a>,
    of_operand: Box<dyn Fn(Op, usize) -> Option<&'a IntRange> + 'a>,
    definitions: Table<Value, Option<Definition>>,
}

impl<'a> Facts<'a> {
    pub fn new<A: SparseForward<Fact: HasRange>>(solution: &'a Solution<'_, A>) -> Self {
        let (program, table) = (solution.program(), solution.table());
        let graph = &**table.reachability().graph();
        let mut definitions = Table::default();
        for (id, unit) in graph.units().iter() {
            for &op in unit.all_ops() {
                for (position, &value) in program.results(op).iter().enumerate() {
                    *definitions.entry(value) = Some(Definition::Result(op, position));
                }
            }
            for segment in unit.segments().keys() {
                for (position, &value) in unit.parameters(segment).iter().enumerate() {
                    *definitions.entry(value) = Some(Definition::Parameter(id, segment, position));
                }
            }
        }
        Self {
            program,
            graph,
            reachability: table.reachability(),
            of_value: Box::new(move |value| table.fact(value).map(HasRange::range)),
            of_operand: Box::new(move |op, at| table.fact_at(op, at).map(HasRange::range)),
            definitions,
        }
    }

    pub fn definition(&self, value: Value) -> Option<Definition> {
        *self.definitions.get(value)?
    }

    pub fn value(&self, value: Value) -> Option<&'a IntRange> {
        (self.of_value)(value)
    }

    pub fn operand(&self, op: Op, position: usize) -> Option<&'a IntRange> {
        (self.of_operand)(op, position)
    }

    /// What `op` computes as an integer result, if that is a function of its operands.
    pub fn formula(&self, op: Op, result: usize) -> Option<Formula> {
        let program = self.program;
        let width = ValueType::of(program, *program.results(op).get(result)?).width()?;
        match program.meaning(op, result) {
            Meaning::Int(operation, flags) if width > 0 => {
                let operands = (0..program.operands(op).len()).map(Formula::Operand).collect();
                Some(Formula::Apply { op: operation, flags, width, operands })
            }
            Meaning::Formula(formula) => Some(*formula),
            Meaning::Copy(position) => Some(Formula::Operand(position)),
            _ => None,
        }
    }

    /// What the edges into a segment pass for one of its parameters.
    pub fn inputs(
        &self,
        id: UnitId,
        segment: SegmentId,
        position: usize,
    ) -> impl Iterator<Item = Value> + use<'a> {
        let unit = &self.graph[id];
        let inputs = unit.incoming(segment).iter();
        inputs.filter_map(move |&edge| match *unit.inputs(edge).get(position)? {
            Input::Element(whole) => Some(whole),
            other => other.value(),
        })
    }

    /// The range of `formula` at `op`. An operand of code that is not reached may be anything.
    pub fn range(&self, op: Op, formula: &Formula) -> Option<IntRange> {
        Estimate::range(self, self, op, formula)
    }
}

/// Where the ranges of values come from.
pub(super) trait Estimate {
    fn of_value(&self, value: Value) -> Option<IntRange>;

    fn of_operand(&self, op: Op, position: usize) -> Option<IntRange>;

    fn range(&self, facts: &Facts<'_>, op: Op, formula: &Formula) -> Option<IntRange> {
        let program = facts.program;
        match formula {
            &Formula::Operand(position) => self.of_operand(op, position).or_else(|| {
                Some(IntRange::unknown(ValueType::of(
                    program,
                    *program.operands(op).get(position)?,
                )))
            }),
            Formula::Constant(number) => Some(number.into()),
            Formula::Within(bounds) => IntRange::within(bounds),
            &Formula::Size { operand, dimension } => {
                let shape = program.shape(*program.operands(op).get(operand)?);
                match shape.and_then(|sizes| *sizes.get(dimension)?) {
                    Some(size) => Some((&Int::from_u64(program.size_width(), size)).into()),
                    None => IntRange::within(&Bounds::non_negative(program.size_width())),
                }
            }
            Formula::Apply { op: operation, flags, width, operands } => {
                let ranges = operands.iter().map(|it| self.range(facts, op, it));
                let ranges = ranges.collect::<Option<Vec<_>>>()?;
                let ranges = Vec::from_iter(&ranges);
                Some(IntRange::evaluate(*operation, *flags, &ranges, *width, Relation::all()))
            }
            _ => None,
        }
    }

    /// The least and the greatest value of `number`.
    fn interval(&self, facts: &Facts<'_>, op: Op, number: &Number) -> Option<[BigInt; 2]> {
        let (range, reading) = match number {
            Number::Constant(number) => return Some([number.clone(), number.clone()]),
            Number::Formula(formula, reading) => (self.range(facts, op, formula)?, reading),
            Number::Value(value, reading) => (self.of_value(*value)?, reading),
            Number::Apply(operation, sides) => {
                let [a, b] = self.interval(facts, op, &sides[0])?;
                let [c, d] = self.interval(facts, op, &sides[1])?;
                // A larger amount is past any width, which is another check's to report.
                let power = |amount: BigInt| {
                    BigInt::from(1)
                        << u32::try_from(amount).unwrap_or(u32::MAX).min(ValueType::MAX_WIDTH)
                };
                let [c, d] = match operation {
                    IntOp::Add => return Some([a + c, b + d]),
                    IntOp::Sub => return Some([a - d, b - c]),
                    IntOp::Mul => [c, d],
                    _ => [c, d].map(power),
                };
                let mut products = [&a * &c, &a * &d, &b * &c, &b * &d];
                products.sort();
                let [least, _, _, greatest] = products;
                return Some([least, greatest]);
            }
        };
        let Bounds { smin, smax, umin, umax } = range.bounds()?;
        Some(match reading {
            Reading::Signed => [smin.to_signed(), smax.to_signed()],
            Reading::Unsigned => [umin.to_unsigned(), umax.to_unsigned()],
        })
    }

    /// The truth of `goal` at `op`, if it is always the same.
    fn truth(&self, facts: &Facts<'_>, op: Op, goal: &Goal) -> Option<bool> {
        let decided = |always: bool, never: bool| (always || never).then_some(always);
        match goal {
            Goal::Is(formula, truth) => {
                Some(self.range(facts, op, formula)?.constant()?.is_zero() != *truth)
            }
            &Goal::Fits(ref number, width, reading) => {
                let [least, greatest] = self.interval(facts, op, number)?;
                let [min, max] = match reading {
                    Reading::Signed => {
                        [Int::signed_min, Int::signed_max].map(|it| it(width).to_signed())
                    }
                    Reading::Unsigned => [BigInt::ZERO, Int::all_ones(width).to_unsigned()],
                };
                decided(min <= least && greatest <= max, greatest < min || max < least)
            }
            Goal::Compares(left, predicate, right) => {
                let ([a, b], [c, d]) =
                    (self.interval(facts, op, left)?, self.interval(facts, op, right)?);
                let is_in_gap = || match left {
                    Number::Formula(formula, _) if c == d => {
                        self.range(facts, op, formula).is_some_and(|range| {
                            range.width().is_some_and(|it| !range.contains(&Int::from_big(it, &c)))
                        })
                    }
                    _ => false,
                };
                let is_equal = || decided(a == d && b == c, b < c || d < a || is_in_gap());
                match predicate {
                    Predicate::Eq => is_equal(),
                    Predicate::Ne => is_equal().map(|it| !it),
                    Predicate::Slt | Predicate::Ult => decided(b < c, d <= a),
                    Predicate::Sle | Predicate::Ule => decided(b <= c, d < a),
                    Predicate::Sgt | Predicate::Ugt => decided(d < a, b <= c),
                    Predicate::Sge | Predicate::Uge => decided(d <= a, b < c),
                }
            }
            Goal::All(parts) | Goal::Any(parts) => {
                let deciding = matches!(goal, Goal::Any(_));
                let truths = Vec::from_iter(parts.iter().map(|it| self.truth(facts, op, it)));
                match truths.contains(&Some(deciding)) {
                    true => Some(deciding),
                    false => (!truths.contains(&None)).then_some(!deciding),
                }
            }
        }
    }
}

impl Estimate for Facts<'_> {
    fn of_value(&self, value: Value) -> Option<IntRange> {
        self.value(value).cloned()
    }

    fn of_operand(&self, op: Op, position: usize) -> Option<IntRange> {
        self.operand(op, position).cloned()
    }
}
