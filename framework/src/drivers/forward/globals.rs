//! The facts of [`Global`]s: the join of the initial value and all that is stored.
//!
//! A program is first solved with every global unknown. That bounds the stores, so the engine can
//! descend to what they give. A global that feeds itself also needs an induction:
//!
//! ```text
//! g = 0;  ...  if (g < 10) g = g + 1;       guess 0           the store gives 1: join
//!                                           guess [0, 1]      the store gives [1, 2]: widen
//!                                           guess [0, 10]     the store gives [1, 10]: it holds
//! ```
//!
//! Each guess descends from a copy of the first result, so one that fails leaves no trace.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Forward, Site, SparseForward};
use crate::control::UnitId;
use crate::engine::{Locus, RunRound, Solved, Thresholds, View, covers, widened};
use crate::flow::{Global, Kind, NodeId};
use crate::lower::{Home, Lowered};
use crate::{Lattice, Op, Relation, Solver, Violation};

/// What becomes of a guess that fails, round by round.
const RETREATS: [Retreat; 5] =
    [Retreat::Join, Retreat::ToThreshold, Retreat::Widen, Retreat::Unknown, Retreat::Unknown];
/// How often the globals are narrowed to what their stores give.
const NARROWINGS: usize = 2;

#[derive(Clone, Copy)]
enum Retreat {
    Join,
    ToThreshold,
    Widen,
    Unknown,
}

/// A global, and the nodes that read it.
struct Read {
    global: Arc<Global>,
    nodes: Vec<(UnitId, NodeId)>,
}

fn reads(lowered: &Lowered) -> Vec<Read> {
    let mut found = BTreeMap::<Op, Read>::new();
    for (unit, graph) in lowered.units.iter().filter(|(_, graph)| !graph.globals.is_empty()) {
        for (id, node) in graph.nodes.iter() {
            if let Kind::Global(at) = node.kind {
                let global = &graph.globals[at as usize];
                let new = || Read { global: Arc::clone(global), nodes: Vec::new() };
                found.entry(global.op).or_insert_with(new).nodes.push((unit, id));
            }
        }
    }
    found.into_values().collect()
}

impl<A: SparseForward> View<'_, Forward<A>> {
    /// Where the facts are kept that the stores to `global` write.
    fn stored(&self, global: &Global) -> impl Iterator<Item = Home> {
        let lowered = &self.rules.lowered;
        global.stores.iter().filter_map(|&(op, operand)| lowered.read_at(self.graph, op, operand))
    }

    /// The join of the initial value and of what the stores that are `wanted` give.
    fn joined(&self, global: &Global, wanted: impl Fn(Home) -> bool) -> A::Fact {
        let &Global { op, ty, initial: ref meaning, .. } = global;
        let (program, analysis, relation) = (self.program, &self.rules.analysis, Relation::all());
        let site = Site { program, op, result: None, target: None, ty, meaning, relation };
        let mut fact = analysis.in_global(ty, &analysis.transfer(&site, &[]));
        for Home { unit, segment, slot } in self.stored(global).filter(|&home| wanted(home)) {
            let state = self.solved.state(unit);
            if let Some(stored) = state.fact(slot).filter(|_| state.reaches(segment)) {
                fact.join(&analysis.in_global(ty, stored));
            }
        }
        fact
    }

    /// What each global holds, going by these stores.
    fn held(&self, reads: &[Read]) -> Vec<A::Fact> {
        reads.iter().map(|read| self.joined(&read.global, |_| true)).collect()
    }

    /// Whether what is stored from `home` depends on nothing, and so on no global.
    fn is_literal(&self, home: Home) -> bool {
        let graph = &self.rules.lowered.units[home.unit];
        let node = &graph.nodes[graph.definer(graph.slots[home.slot].root)];
        matches!(node.kind, Kind::Compute(_)) && graph.operands(node).is_empty()
    }

    fn thresholds(&self, global: &Global) -> Thresholds<A::Fact> {
        const STORES_SEARCHED: usize = 8;
        let behind = |it: Home| self.overall(it.unit).thresholds_behind(it.slot, 0, None);
        self.stored(global).take(STORES_SEARCHED).flat_map(behind).collect()
    }

    pub(super) fn check_globals(&self) -> Result<(), Violation> {
        reads(&self.rules.lowered).iter().try_for_each(|Read { global, nodes }| {
            let Some(held) = self.rules.globals.get(&global.op) else { return Ok(()) };
            let (frame, at) = (self.overall(nodes[0].0), Locus::at(self.program, Some(global.op)));
            covers(frame, Some(held), Some(&self.joined(global, |_| true)))
                .map_err(|what| Violation::new(frame, at, &what))
        })
    }
}

impl Solver<'_> {
    /// Goes on from `solved`, in which all globals are unknown, to a result with their facts.
    pub(super) fn settle_globals<A: SparseForward>(
        &self,
        rules: &mut Forward<A>,
        mut solved: Solved<A::Fact>,
        run_round: RunRound<Forward<A>>,
    ) -> Solved<A::Fact> {
        let reads = reads(&rules.lowered);
        if reads.is_empty() {
            return solved;
        }
        solved = self.induct(rules, &reads, &solved, run_round).unwrap_or(solved);
        for _ in 0..NARROWINGS {
            let mut nodes = Vec::new();
            for (Read { global, nodes: own }, fact) in
                reads.iter().zip(self.view(rules, &solved).held(&reads))
            {
                let unknown = rules.analysis.unknown(global.ty);
                let known = rules.globals.get(&global.op).unwrap_or(&unknown);
                if *known != fact && known.covers(&fact) {
                    rules.globals.insert(global.op, fact);
                    nodes.extend_from_slice(own);
                }
            }
            if nodes.is_empty() {
                break;
            }
            solved = self.descend(rules, run_round, solved, &nodes).0;
        }
        solved
    }

    /// A descent may leave a store with a wider fact than it had, as when the budget runs out. Such a
    /// global is made unknown again, so that the result is a fixpoint.
    pub(super) fn cover_stores<A: SparseForward>(
        &self,
        rules: &mut Forward<A>,
        mut solved: Solved<A::Fact>,
        run_round: RunRound<Forward<A>>,
    ) -> Solved<A::Fact> {
        while !rules.globals.is_empty() {
            let (reads, mut nodes) = (reads(&rules.lowered), Vec::new());
            for (read, fact) in reads.iter().zip(self.view(rules, &solved).held(&reads)) {
                if rules.globals.get(&read.global.op).is_some_and(|known| !known.covers(&fact)) {
                    rules.globals.remove(&read.global.op);
                    nodes.extend_from_slice(&read.nodes);
                }
            }
            if nodes.is_empty() {
                break;
            }
            solved = self.descend(rules, run_round, solved, &nodes).0;
        }
        solved
    }

    /// A result in which each global keeps to a guess, if some may feed themselves and a guess holds.
    fn induct<A: SparseForward>(
        &self,
        rules: &mut Forward<A>,
        reads: &[Read],
        first: &Solved<A::Fact>,
        run_round: RunRound<Forward<A>>,
    ) -> Option<Solved<A::Fact>> {
        let view = self.view(rules, first);
        let guess = |read: &Read| view.joined(&read.global, |home| view.is_literal(home));
        let (mut guesses, limits) = (Vec::from_iter(reads.iter().map(guess)), view.held(reads));
        let nodes: Vec<_> = reads.iter().flat_map(|read| read.nodes.iter().copied()).collect();
        for retreat in RETREATS {
            if guesses == limits {
                break;
            }
            rules.globals = reads.iter().map(|it| it.global.op).zip(guesses.clone()).collect();
            let trial = self.descend(rules, run_round, first.clone(), &nodes).0;
            let mut holds = true;
            for (at, fact) in self.view(rules, &trial).held(reads).into_iter().enumerate() {
                let mut joined = guesses[at].clone();
                if guesses[at].covers(&fact) || !joined.join(&fact) {
                    continue;
                }
                holds = false;
                let global = &reads[at].global;
                let wider = match retreat {
                    Retreat::Join => None,
                    Retreat::ToThreshold => {
                        widened(&guesses[at], &joined, &self.view(rules, &trial).thresholds(global))
                    }
                    Retreat::Widen => widened(&guesses[at], &joined, &[]),
                    Retreat::Unknown => Some(rules.analysis.unknown(global.ty)),
                };
                guesses[at] = wider.unwrap_or(joined);
            }
            if holds {
                return Some(trial);
            }
        }
        rules.globals.clear();
        None
    }
}
