//! Running rules until no fact grows, with widening, a budget and tracing.

use tracing::span::EnteredSpan;

use super::schedule::Schedule;
use super::{Cell, Equations, Facts, RuleId, Scope, Solved, System, function_name};
use crate::control::UnitId;
use crate::{Diagnostic, Lattice, Lists, Table};

const TARGET: &str = "regionflow::solver";

/// How often a rule that closes a cycle may grow a fact before it widens. The count is kept for each
/// rule, so a new edge or call site is not taken for growth.
const WIDENING_DELAY: u8 = 2;

/// What a function may still do.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Allowance {
    Steps(u64),
    /// The next change to a fact is one too many.
    Spent,
    /// Its facts are unknown, and stay so.
    GivenUp,
}

struct Ascent<'a, E: Equations> {
    system: &'a System<E::Rule>,
    equations: &'a E,
    scope: &'a Scope<'a>,
    schedule: Schedule,
    facts: Facts<E::Fact>,
    growths: Table<RuleId, u8>,
    allowances: Table<UnitId, Allowance>,
    /// Each function's cells, once any has been given up.
    cells: Option<Lists<UnitId, Cell>>,
    diagnostics: Vec<Diagnostic>,
    tracing: bool,
}

pub(super) fn run<E: Equations>(
    system: &System<E::Rule>,
    equations: &E,
    scope: &Scope<'_>,
    budget: u32,
) -> Solved<E::Fact> {
    let _span = tracing::info_span!(target: TARGET, "analysis", name = equations.name()).entered();
    let mut steps = Table::<UnitId, u64>::filled(scope.graph().units().len(), 0);
    for (unit, _) in system.rules.values() {
        steps[*unit] += u64::from(budget);
    }
    let mut ascent = Ascent {
        system,
        equations,
        scope,
        schedule: Schedule::new(system),
        facts: Table::filled(system.cells.len(), None),
        growths: Table::filled(system.rules.len(), 0),
        allowances: steps.values().iter().copied().map(Allowance::Steps).collect(),
        cells: None,
        diagnostics: Vec::new(),
        tracing: tracing::event_enabled!(target: TARGET, tracing::Level::DEBUG),
    };
    ascent.settle();
    Solved { facts: ascent.facts, diagnostics: ascent.diagnostics }
}

impl<E: Equations> Ascent<'_, E> {
    fn settle(&mut self) {
        let mut added = Vec::new();
        let mut inside: Option<(UnitId, EnteredSpan)> = None;
        while let Some(id) = self.schedule.next() {
            let (unit, ref rule) = self.system.rules[id];
            if inside.as_ref().is_none_or(|(current, _)| *current != unit) {
                drop(inside.take());
                let span = tracing::debug_span!(target: TARGET, "function", name = self.name(unit));
                inside = Some((unit, span.entered()));
            }
            if let Allowance::Steps(left) = self.allowances[unit] {
                self.allowances[unit] =
                    left.checked_sub(1).map_or(Allowance::Spent, Allowance::Steps);
            }
            self.equations.apply(unit, rule, &self.facts, &mut added);
            for (cell, fact) in added.drain(..) {
                self.add(id, cell, fact);
            }
        }
    }

    fn add(&mut self, rule: RuleId, cell: Cell, fact: E::Fact) {
        if self.allowances[self.system.cells[cell]] == Allowance::GivenUp {
            return;
        }
        let unit = self.system.rules[rule].0;
        let spent = self.allowances[unit] == Allowance::Spent;
        let before = (spent || self.tracing).then(|| self.text(cell));
        let widens = self.growths[rule] >= WIDENING_DELAY && self.schedule.closes_cycle(cell);
        if let Some(old) = &mut self.facts[cell] {
            let changed = if widens { old.widen(&fact, &[]) } else { old.join(&fact) };
            if !changed {
                return;
            }
            self.growths[rule] = self.growths[rule].saturating_add(1);
        } else {
            self.facts[cell] = Some(fact);
        }
        self.schedule.changed(cell);
        let Some(old) = before else { return };
        let (value, new) = (self.place(cell), self.text(cell));
        if widens {
            tracing::debug!(target: TARGET, value, old, new, "widened");
        } else {
            tracing::trace!(target: TARGET, value, old, new, "changed");
        }
        if spent {
            self.give_up(unit, cell, old);
        }
    }

    /// Makes all facts of `unit` unknown. Its rules pass that on to its callers and callees.
    fn give_up(&mut self, unit: UnitId, changing: Cell, before: String) {
        let place = self.equations.place(self.system.cells[changing], changing);
        let op = place.op.map_or("a merge", |op| self.scope.program.op_name(op));
        let diagnostic = Diagnostic {
            analysis: self.equations.name().to_owned(),
            op: place.op,
            place: format!("{op} ({}) in {}", place.text, self.name(unit)),
            before,
            after: self.text(changing),
        };
        tracing::warn!(target: TARGET, "{diagnostic}");
        self.diagnostics.push(diagnostic);
        self.allowances[unit] = Allowance::GivenUp;
        let owners = self.system.cells.iter().map(|(cell, &owner)| (owner, cell));
        let cells = self.cells.get_or_insert_with(|| Lists::group(self.allowances.len(), owners));
        for &cell in &cells[unit] {
            self.facts[cell] = Some(self.equations.unknown(cell));
            self.schedule.changed(cell);
        }
    }

    fn name(&self, unit: UnitId) -> String {
        function_name(self.scope.program, self.scope.graph()[unit].callable())
    }

    fn place(&self, cell: Cell) -> String {
        self.equations.place(self.system.cells[cell], cell).text
    }

    fn text(&self, cell: Cell) -> String {
        let fact = self.facts[cell].as_ref();
        fact.map_or_else(|| "nothing".to_owned(), |fact| self.equations.describe(fact))
    }
}
