//! Running rules until no fact grows, with widening, a budget and tracing.

use super::schedule::Schedule;
use super::{Cell, Equations, Facts, RuleId, Scope, Solved, System};
use crate::control::{SegmentId, Unit, UnitId};
use crate::trace::{self, Spans, TARGET};
use crate::{Change, Diagnostic, Lattice, Lists, Statistics, Table};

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
    /// How many rules write each cell, as far as a byte counts.
    writers: Table<Cell, u8>,
    growths: Table<RuleId, u8>,
    allowances: Table<UnitId, Allowance>,
    /// Each function's cells, once any has been given up.
    cells: Option<Lists<UnitId, Cell>>,
    diagnostics: Vec<Diagnostic>,
    statistics: Statistics,
    tracing: bool,
    /// The spans of the function in which a fact last changed.
    spans: Option<(UnitId, Spans)>,
}

pub(super) fn run<E: Equations>(
    system: &System<E::Rule>,
    equations: &E,
    scope: &Scope<'_>,
    budget: u32,
) -> Solved<E::Fact> {
    let _span = trace::analysis_span(equations.name());
    let mut steps = Table::<UnitId, u64>::filled(scope.graph().units().len(), 0);
    for (unit, _) in system.rules.values() {
        steps[*unit] += u64::from(budget);
    }
    let mut writers = Table::<Cell, u8>::filled(system.cells.len(), 0);
    for &(_, cell) in &system.writes {
        writers[cell] = writers[cell].saturating_add(1);
    }
    let mut ascent = Ascent {
        system,
        equations,
        scope,
        schedule: Schedule::new(system),
        facts: Table::filled(system.cells.len(), None),
        writers,
        growths: Table::filled(system.rules.len(), 0),
        allowances: steps.values().iter().copied().map(Allowance::Steps).collect(),
        cells: None,
        diagnostics: Vec::new(),
        statistics: Statistics { equations: system.rules.len() as u64, ..Statistics::default() },
        tracing: trace::is_tracing(),
        spans: None,
    };
    ascent.settle();
    Solved { facts: ascent.facts, diagnostics: ascent.diagnostics, statistics: ascent.statistics }
}

impl<E: Equations> Ascent<'_, E> {
    fn settle(&mut self) {
        let mut added = Vec::new();
        while let Some(id) = self.schedule.next() {
            let (unit, ref rule) = self.system.rules[id];
            self.statistics.visits += 1;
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
        let closes_cycle = self.schedule.closes_cycle(cell);
        let widens = closes_cycle && self.growths[rule] >= WIDENING_DELAY;
        if let Some(old) = &mut self.facts[cell] {
            let changed = if widens {
                old.widen(&fact, &[])
            } else if closes_cycle || self.writers[cell] > 1 {
                old.join(&fact)
            } else {
                // Joining once in each cycle is enough to end it. A join of two large states costs
                // all their differences, and a comparison only the first.
                std::mem::replace(old, fact) != *old
            };
            if !changed {
                return;
            }
            self.growths[rule] = self.growths[rule].saturating_add(1);
            self.statistics.widenings += u64::from(widens);
        } else {
            self.facts[cell] = Some(fact);
        }
        self.schedule.changed(cell);
        let Some(old) = before else { return };
        if self.tracing {
            self.trace(if widens { Change::Widened } else { Change::Computed }, cell, &old);
        }
        if spent {
            self.give_up(unit, cell, old);
        }
    }

    #[cold]
    fn trace(&mut self, change: Change, cell: Cell, old: &str) {
        let id = self.system.cells[cell];
        let (program, unit) = (self.scope.program, &self.scope.graph()[id]);
        let place = self.equations.place(id, cell);
        self.spans.take_if(|(inside, _)| *inside != id);
        let (_, spans) = self.spans.get_or_insert_with(|| (id, Spans::enter(program, unit)));
        spans.move_to(program, unit, heads_around(unit, place.segment));
        trace::trace_change(change, &place.name, old, &self.text(cell));
    }

    /// Makes all facts of `unit` unknown. Its rules pass that on to its callers and callees.
    fn give_up(&mut self, unit: UnitId, changing: Cell, before: String) {
        let place = self.equations.place(self.system.cells[changing], changing);
        let function = &self.scope.graph()[self.system.cells[changing]];
        let function = trace::function_name(self.scope.program, function);
        let diagnostic = Diagnostic {
            analysis: self.equations.name().to_owned(),
            op: place.op,
            place: format!("{} in {function}", place.location),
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

    fn text(&self, cell: Cell) -> String {
        self.equations.text(self.facts[cell].as_ref())
    }
}

/// The heads of the loops around `segment`, innermost first.
fn heads_around(unit: &Unit, segment: SegmentId) -> impl Iterator<Item = SegmentId> {
    let loops = unit.components();
    let last = loops.partition_point(|each| each.range.start <= segment.index()).checked_sub(1);
    let outwards = std::iter::successors(last, |&each| loops[each].parent);
    let around = outwards.filter(move |&each| loops[each].range.contains(&segment.index()));
    around.map(|each| SegmentId::new(loops[each].range.start))
}
