//! The machinery that the sparse backward solver and both dense solvers share.
//!
//! A driver states its problem as *cells*, which hold facts, and *rules*, which read some cells and
//! add to others. Branches, regions and calls all become rules, so one loop solves the whole program:
//!
//! ```text
//! cell ──▶ rule ──▶ cell ──▶ rule ──▶ cell
//!                     ▲                 │
//!                     └───── rule ◀─────┘     a rule that closes a cycle widens, after a delay
//! ```
//!
//! A rule runs again only when a cell that it reads has changed, and at most once in each sweep
//! over its loop. So a change to one of many carried values costs only that value.

mod ascent;
mod check;
mod schedule;
mod scope;

pub(crate) use scope::Scope;

use crate::control::{SegmentId, UnitId};
use crate::{Diagnostic, Lattice, Op, Statistics, Table};

crate::handle! {
    /// A place for one fact.
    pub(crate) struct Cell = "cell";
}
crate::handle! {
    struct RuleId = "rule";
}

/// The fact in each cell, if any rule has added to it.
pub(crate) type Facts<F> = Table<Cell, Option<F>>;

/// What a driver's cells and rules mean.
pub(crate) trait Equations {
    type Fact: Lattice;
    type Rule;

    /// Lists what `rule` adds to which cells. It may touch only the cells that it was declared with.
    fn apply(
        &self,
        unit: UnitId,
        rule: &Self::Rule,
        facts: &Facts<Self::Fact>,
        added: &mut Vec<(Cell, Self::Fact)>,
    );

    fn unknown(&self, cell: Cell) -> Self::Fact;

    fn name(&self) -> &str;

    fn describe(&self, fact: &Self::Fact) -> String;

    fn text(&self, fact: Option<&Self::Fact>) -> String {
        fact.map_or_else(|| "unreached".to_owned(), |fact| self.describe(fact))
    }

    /// What `cell`, which belongs to `unit`, stands for.
    fn place(&self, unit: UnitId, cell: Cell) -> Place;
}

/// Where a cell is in the program, for people to read.
pub(crate) struct Place {
    pub segment: SegmentId,
    pub op: Option<Op>,
    /// The value or the point, for traces.
    pub name: String,
    /// The same with its op, for messages.
    pub location: String,
}

/// Cells and rules, each of which belongs to a function.
pub(crate) struct System<R> {
    cells: Table<Cell, UnitId>,
    rules: Table<RuleId, (UnitId, R)>,
    reads: Vec<(Cell, RuleId)>,
    writes: Vec<(RuleId, Cell)>,
    /// The rules that read nothing.
    seeds: Vec<RuleId>,
}

/// The least facts that satisfy a [`System`], give or take widening.
pub(crate) struct Solved<F> {
    pub facts: Facts<F>,
    pub diagnostics: Vec<Diagnostic>,
    pub statistics: Statistics,
}

impl<R> System<R> {
    pub fn new() -> Self {
        let (cells, rules) = Default::default();
        Self { cells, rules, reads: Vec::new(), writes: Vec::new(), seeds: Vec::new() }
    }

    pub fn cell(&mut self, unit: UnitId) -> Cell {
        self.cells.push(unit)
    }

    pub fn rule(
        &mut self,
        unit: UnitId,
        rule: R,
        reads: impl IntoIterator<Item = Cell>,
        writes: impl IntoIterator<Item = Cell>,
    ) {
        let id = self.rules.push((unit, rule));
        let known = self.reads.len();
        self.reads.extend(reads.into_iter().map(|cell| (cell, id)));
        self.writes.extend(writes.into_iter().map(|cell| (id, cell)));
        if self.reads.len() == known {
            self.seeds.push(id);
        }
    }

    /// Runs every rule at least once. A function gets `budget` runs for each of its rules.
    pub fn solve<E: Equations<Rule = R>>(
        self,
        equations: &E,
        scope: &Scope<'_>,
        budget: u32,
    ) -> Solved<E::Fact> {
        ascent::run(&self, equations, scope, budget)
    }
}
