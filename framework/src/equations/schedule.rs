//! The order in which rules run.
//!
//! Rules and cells are put in one weak topological order. Each outermost component is swept from
//! end to end until it settles, and only then does anything after it run. Sweeping, unlike always
//! taking the earliest rule, keeps a loop with many back edges from restarting at each of them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use bitvec::bitvec;
use bitvec::vec::BitVec;

use super::{Cell, RuleId, System};
use crate::graph::WeakOrder;
use crate::{Lists, Table};

/// When a rule is due.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Turn {
    /// The position of its outermost component, or its own outside any.
    component: u32,
    sweep: u32,
    position: u32,
}

pub(super) struct Schedule {
    /// Each rule's turn in the first sweep.
    turns: Table<RuleId, Turn>,
    cell_positions: Table<Cell, u32>,
    /// By position, whether a component starts there.
    heads: BitVec,
    readers: Lists<Cell, RuleId>,
    /// The rules that have never run, the next last.
    fresh: Vec<RuleId>,
    /// The rules that must run again.
    dirty: BinaryHeap<Reverse<(Turn, RuleId)>>,
    /// Whether each rule is fresh or dirty.
    waiting: BitVec,
    now: Turn,
}

impl Schedule {
    pub fn new<R>(system: &System<R>) -> Self {
        let (rules, cells) = (system.rules.len(), system.cells.len());
        let order = weak_order(system);
        let mut heads = bitvec![0; order.nodes.len()];
        let mut outermost: Vec<u32> = (0..order.nodes.len() as u32).collect();
        for component in &order.components {
            heads.set(component.range.start, true);
            if component.parent.is_none() {
                outermost[component.range.clone()].fill(component.range.start as u32);
            }
        }
        let mut turns = Table::filled(rules, Turn::default());
        let mut cell_positions = Table::filled(cells, 0);
        let mut fresh = Vec::with_capacity(rules);
        for (position, &node) in order.nodes.iter().enumerate().skip(1).rev() {
            let (node, component, position) = (node as usize, outermost[position], position as u32);
            if node < rules {
                turns[RuleId::new(node)] = Turn { component, sweep: 0, position };
                fresh.push(RuleId::new(node));
            } else {
                cell_positions[Cell::new(node - rules)] = position;
            }
        }
        Self {
            turns,
            cell_positions,
            heads,
            readers: Lists::group(cells, system.reads.iter().copied()),
            fresh,
            dirty: BinaryHeap::new(),
            waiting: bitvec![1; rules],
            now: Turn::default(),
        }
    }

    /// The rule to run now, or `None` when all have settled.
    pub fn next(&mut self) -> Option<RuleId> {
        let due = self.dirty.peek().map(|Reverse((turn, _))| *turn);
        let fresh = self.fresh.pop_if(|rule| due.is_none_or(|due| self.turns[*rule] < due));
        let (turn, rule) = match fresh {
            Some(rule) => (self.turns[rule], rule),
            None => self.dirty.pop()?.0,
        };
        self.now = turn;
        self.waiting.set(rule.index(), false);
        Some(rule)
    }

    /// Has the rules that read `cell` run again.
    pub fn changed(&mut self, cell: Cell) {
        for &rule in &self.readers[cell] {
            if !self.waiting.replace(rule.index(), true) {
                let mut turn = self.turns[rule];
                if turn.component == self.now.component {
                    turn.sweep = self.now.sweep + u32::from(turn.position <= self.now.position);
                }
                self.dirty.push(Reverse((turn, rule)));
            }
        }
    }

    /// Whether the current rule closes a cycle by writing `cell`. Every cycle has such a write.
    pub fn closes_cycle(&self, cell: Cell) -> bool {
        self.heads[self.now.position as usize] || self.cell_positions[cell] < self.now.position
    }
}

/// Numbers the rules, then the cells, and then a root that leads to every rule.
fn weak_order<R>(system: &System<R>) -> WeakOrder<u32> {
    let rule = |rule: RuleId| rule.index() as u32;
    let cell = |cell: Cell| (system.rules.len() + cell.index()) as u32;
    let root = system.rules.len() + system.cells.len();
    // The search starts from the last successor, so facts flow from the seeds along the order.
    let starts = system.rules.keys().chain(system.seeds.iter().copied());
    let edges = (starts.map(|start| (root as u32, rule(start))))
        .chain(system.reads.iter().map(|&(from, to)| (cell(from), rule(to))))
        .chain(system.writes.iter().map(|&(from, to)| (rule(from), cell(to))));
    WeakOrder::new(&Lists::group(root + 1, edges), root as u32)
}
