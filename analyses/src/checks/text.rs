//! The reason for a verdict, in the source's names.

use std::cell::RefCell;

use regionflow_framework::{Assumed, Formula, IntOp, Op, Predicate, Property, Quantity, Value};

use super::estimate::{Definition, Estimate, Facts};
use super::needs::Need;
use super::{Kind, Verdict};
use crate::IntRange;
use crate::linear::{End, Goal, Number, Reading};

/// How many definitions deep a condition is spelled out.
const MAX_DEPTH: u32 = 4;
/// How many parts of a list are spelled out.
const MAX_PARTS: usize = 6;
/// How many of the paths into a merged condition are spelled out, and among how many they are sought.
const MAX_PATHS: usize = 2;
const PATHS_SEARCHED: usize = 64;

pub(super) struct Writer<'w, 'a> {
    facts: &'w Facts<'a>,
    op: Op,
    /// The values named so far, with their ranges there.
    named: RefCell<Vec<(Value, &'a IntRange)>>,
}

fn joined(mut parts: Vec<String>, separator: &str) -> String {
    parts.dedup();
    if parts.len() > MAX_PARTS {
        parts.truncate(MAX_PARTS);
        parts.push("more".into());
    }
    parts.join(separator)
}

fn sign(predicate: Predicate) -> &'static str {
    use Predicate::*;
    match predicate {
        Eq => "==",
        Ne => "!=",
        Slt | Ult => "<",
        Sle | Ule => "<=",
        Sgt | Ugt => ">",
        Sge | Uge => ">=",
    }
}

/// How tightly a text holds together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Or,
    And,
    Comparison,
    Shift,
    Sum,
    Product,
    Atom,
}

struct Text(String, Binding);

impl Text {
    fn within(self, outer: Binding) -> String {
        if self.1 < outer { format!("({})", self.0) } else { self.0 }
    }

    fn arithmetic(left: Self, op: IntOp, right: Self) -> Self {
        let (sign, own, inner) = match op {
            IntOp::Add
                if let (Some(amount), Binding::Atom) = (right.0.strip_prefix('-'), right.1) =>
            {
                return Self::arithmetic(left, IntOp::Sub, Self(amount.into(), Binding::Atom));
            }
            IntOp::Add => ("+", Binding::Sum, Binding::Sum),
            IntOp::Sub => ("-", Binding::Sum, Binding::Product),
            IntOp::Mul => ("*", Binding::Product, Binding::Product),
            _ => ("<<", Binding::Shift, Binding::Atom),
        };
        Self(format!("{} {sign} {}", left.within(own), right.within(inner)), own)
    }

    fn connective(is_and: bool, mut parts: Vec<Self>) -> Self {
        let (word, binding) = if is_and { (" and ", Binding::And) } else { (" or ", Binding::Or) };
        match parts.len() {
            0 => Self(is_and.to_string(), Binding::Atom),
            1 => parts.remove(0),
            _ => Self(
                joined(parts.into_iter().map(|it| it.within(binding)).collect(), word),
                binding,
            ),
        }
    }
}

impl<'w, 'a> Writer<'w, 'a> {
    pub fn new(facts: &'w Facts<'a>, op: Op) -> Self {
        Self { facts, op, named: RefCell::default() }
    }

    pub fn reason(
        &self,
        need: &Need,
        verdict: Verdict,
        open: &[&Goal],
        trip: &[(Value, End)],
    ) -> String {
        let program = self.facts.program;
        let all = |goals: Vec<&Goal>| {
            Text::connective(true, goals.into_iter().map(|it| self.goal(it, verdict)).collect()).0
        };
        match verdict {
            Verdict::Unreachable => return "no run gets here".into(),
            Verdict::Proved if need.kind == Kind::Mask => {
                return format!("in every lane, {}", all(need.goals.iter().collect()));
            }
            Verdict::Proved => return all(need.goals.iter().collect()),
            Verdict::Fails | Verdict::Unproved => {}
        }
        let mut text = format!("needs {}", all(open.to_vec()));
        let ends =
            [(End::First, "first"), (End::Last, "last")].into_iter().filter_map(|(end, word)| {
                let counters = trip.iter().rev().filter(|it| it.1 == end);
                match &Vec::from_iter(counters.map(|it| program.value_name(it.0)))[..] {
                    [] => None,
                    [only] => Some(format!("{only} has its {word} value")),
                    several => Some(format!("{} have their {word} values", several.join(" and "))),
                }
            });
        if need.place.at != need.place.op {
            text += " after the last trip";
        } else if !trip.is_empty() {
            text += &format!(", which is false when {}", joined(ends.collect(), " and "));
        }
        let named = self.named.take();
        let ranges =
            named.iter().map(|(value, range)| format!("{} is {range}", program.value_name(*value)));
        if !named.is_empty() {
            text += &format!("; {}", joined(ranges.collect(), ", "));
        }
        text
    }

    fn goal(&self, goal: &Goal, verdict: Verdict) -> Text {
        match goal {
            Goal::Compares(left, predicate, right) => {
                let [left, right] = [left, right].map(|it| self.number(it, true).0);
                Text(format!("{left} {} {right}", sign(*predicate)), Binding::Comparison)
            }
            Goal::Fits(number, width, reading) => {
                let verb = if verdict == Verdict::Proved { "fits" } else { "to fit" };
                let letter = if *reading == Reading::Signed { 'i' } else { 'u' };
                let number = self.number(number, false).0;
                Text(format!("{number} {verb} in {letter}{width}"), Binding::Comparison)
            }
            Goal::Any(parts)
                if let [signed @ Goal::Fits(..), Goal::Fits(_, width, _)] = &parts[..] =>
            {
                Text(format!("{} or u{width}", self.goal(signed, verdict).0), Binding::Comparison)
            }
            Goal::Is(formula, truth) => {
                self.condition(self.op, formula, *truth, MAX_DEPTH, verdict)
            }
            Goal::All(parts) | Goal::Any(parts) => {
                // An alternative that is never true is no help, unless there is no other.
                let is_possible =
                    |it: &&Goal| self.facts.truth(self.facts, self.op, it) != Some(false);
                let has_choice =
                    matches!(goal, Goal::Any(_)) && parts.iter().any(|it| is_possible(&it));
                let parts = parts.iter().filter(|it| !has_choice || is_possible(it));
                let parts = parts.take(MAX_PARTS + 1).map(|it| self.goal(it, verdict));
                Text::connective(matches!(goal, Goal::All(_)), parts.collect())
            }
        }
    }

    /// That a one-bit value has this truth, in terms of the comparisons that it is made of.
    fn bit(&self, value: Value, truth: bool, depth: u32, verdict: Verdict) -> Text {
        let facts = self.facts;
        let verb = if verdict == Verdict::Proved { "is" } else { "to be" };
        let mut text = format!("{} {verb} {truth}", facts.program.value_name(value));
        match facts.definition(value).filter(|_| depth > 0) {
            Some(Definition::Result(op, result))
                if let Some(
                    inner @ Formula::Apply {
                        op: IntOp::Compare(_) | IntOp::And | IntOp::Or, ..
                    },
                ) = facts.formula(op, result) =>
            {
                return self.condition(op, &inner, truth, depth - 1, verdict);
            }
            Some(Definition::Parameter(unit, segment, position)) if verdict != Verdict::Proved => {
                let is_open = |&it: &Value| {
                    facts.value(it).is_some_and(|it| it.constant() != Some(truth.into()))
                };
                let open = facts
                    .inputs(unit, segment, position)
                    .take(PATHS_SEARCHED)
                    .filter(is_open)
                    .take(MAX_PATHS);
                let paths =
                    Vec::from_iter(open.map(|it| self.bit(it, truth, depth - 1, verdict).0));
                if !paths.is_empty() {
                    text += &format!(" (on one path {})", paths.join(", on another "));
                }
            }
            _ => {}
        }
        Text(text, Binding::Comparison)
    }

    /// That a one-bit formula has this truth. What is missing leaves out the parts that hold.
    fn condition(
        &self,
        op: Op,
        formula: &Formula,
        truth: bool,
        depth: u32,
        verdict: Verdict,
    ) -> Text {
        let facts = self.facts;
        let known = |formula: &Formula| Some(!facts.range(op, formula)?.constant()?.is_zero());
        match formula {
            &Formula::Operand(at) if let Some(&value) = facts.program.operands(op).get(at) => {
                self.bit(value, truth, depth, verdict)
            }
            Formula::Apply { op: IntOp::Compare(predicate), operands, .. }
                if let [left, right] = &operands[..] =>
            {
                let is_signed =
                    predicate.is_signed() || matches!(predicate, Predicate::Eq | Predicate::Ne);
                let reading = if is_signed { Reading::Signed } else { Reading::Unsigned };
                let [left, right] = [left, right].map(|it| self.read(op, it, reading, true).0);
                let predicate = if truth { *predicate } else { predicate.negated() };
                Text(format!("{left} {} {right}", sign(predicate)), Binding::Comparison)
            }
            Formula::Apply { op: connective @ (IntOp::And | IntOp::Or), operands, .. } => {
                let is_and = (*connective == IntOp::And) == truth;
                let is_shown = |it: &&Formula| {
                    verdict == Verdict::Proved || !is_and || known(it) != Some(truth)
                };
                let parts = operands.iter().filter(is_shown);
                Text::connective(
                    is_and,
                    parts.map(|it| self.condition(op, it, truth, depth, verdict)).collect(),
                )
            }
            _ => Text(
                format!("{} == {}", self.formula(op, formula).0, u8::from(truth)),
                Binding::Comparison,
            ),
        }
    }

    fn number(&self, number: &Number, marks_unsigned: bool) -> Text {
        match number {
            Number::Constant(number) => Text(number.to_string(), Binding::Atom),
            Number::Formula(formula, reading) => {
                self.read(self.op, formula, *reading, marks_unsigned)
            }
            &Number::Value(value, _) => self.value(value, self.facts.value(value)),
            Number::Apply(op, sides) => {
                let [left, right] = [0, 1].map(|at| self.number(&sides[at], marks_unsigned));
                Text::arithmetic(left, *op, right)
            }
        }
    }

    fn read(&self, op: Op, formula: &Formula, reading: Reading, marks_unsigned: bool) -> Text {
        let range = self.facts.range(op, formula).filter(|_| reading == Reading::Unsigned);
        match (range, self.formula(op, formula)) {
            (Some(range), text) if marks_unsigned && !range.is_non_negative() => {
                Text(format!("unsigned({})", text.0), Binding::Atom)
            }
            (_, text) => text,
        }
    }

    /// A constant goes by its number.
    fn value(&self, value: Value, range: Option<&'a IntRange>) -> Text {
        let is_literal = matches!(self.facts.definition(value),
            Some(Definition::Result(op, _)) if self.facts.program.operands(op).is_empty());
        let mut named = self.named.borrow_mut();
        match range.and_then(IntRange::constant).filter(|_| is_literal) {
            Some(number) => return Text(number.to_string(), Binding::Atom),
            None if named.iter().all(|it| it.0 != value) => {
                named.extend(range.map(|it| (value, it)))
            }
            None => {}
        }
        Text(self.facts.program.value_name(value), Binding::Atom)
    }

    fn formula(&self, op: Op, formula: &Formula) -> Text {
        let operand = |at: usize| self.facts.program.operands(op).get(at).copied();
        let text = match formula {
            &Formula::Operand(at) if let Some(value) = operand(at) => {
                return self.value(value, self.facts.operand(op, at));
            }
            &Formula::Size { operand: at, dimension } if let Some(value) = operand(at) => {
                self.quantity(Quantity::Size(value, dimension))
            }
            Formula::Constant(number) => number.to_string(),
            Formula::Apply { op: operation, operands, .. } => match (operation, &operands[..]) {
                (IntOp::Add | IntOp::Sub | IntOp::Mul | IntOp::Shl, [left, right]) => {
                    return Text::arithmetic(
                        self.formula(op, left),
                        *operation,
                        self.formula(op, right),
                    );
                }
                (IntOp::ResizeS | IntOp::ResizeU, [only]) => return self.formula(op, only),
                _ => {
                    let name = format!("{operation:?}");
                    let name = name.strip_suffix('S').unwrap_or(&name).to_lowercase();
                    let operands = operands.iter().map(|it| self.formula(op, it).0).collect();
                    format!("{name}({})", joined(operands, ", "))
                }
            },
            _ => "?".into(),
        };
        Text(text, Binding::Atom)
    }

    fn quantity(&self, quantity: Quantity) -> String {
        match quantity {
            Quantity::Value(value) => self.facts.program.value_name(value),
            Quantity::Size(of, dimension) => {
                format!("size({}, {dimension})", self.facts.program.value_name(of))
            }
            Quantity::Constant(number) => number.to_string(),
        }
    }

    /// Each assumption as a user would state it, with a lower bound in front of an upper one.
    pub fn assumptions(&self, all: &[Assumed]) -> Vec<String> {
        let (mut texts, mut rest) = (Vec::new(), all.iter().peekable());
        while let Some(mut assumed) = rest.next() {
            let mut text = self.quantity(assumed.subject);
            if let Property::Compares(Predicate::Sge, least) = assumed.property
                && let Some(next) = rest.next_if(|it| it.subject == assumed.subject)
            {
                (text, assumed) = (format!("{} <= {text}", self.quantity(least)), next);
            }
            match assumed.property {
                Property::Compares(predicate, other) => {
                    texts.push(format!("{text} {} {}", sign(predicate), self.quantity(other)))
                }
                Property::Congruent { modulus, residue } => {
                    texts.push(format!("{text} % {modulus} == {residue}"))
                }
                _ => {}
            }
        }
        texts
    }
}
