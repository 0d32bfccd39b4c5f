//! Which guesses about loops are invariants: Houdini, on demand.
//!
//! A search may assume every candidate that has not been dropped. Those that its argument needs
//! must then hold on each edge into their loop's head, which may need others in turn. One that
//! fails is dropped, and the search runs again. A group that needs only itself is inductive.
//!
//! An invariant holds wherever none of its symbols is poison.

use std::sync::Arc;

use regionflow_framework::control::{EdgeId, SegmentId};
use regionflow_framework::handle::Table;
use rustc_hash::FxHashMap;

use super::atoms::{Symbol, Symbols};
use super::claim::Claim;
use super::function::Origin;
use super::proof::{Argument, Candidate, Fact, Reason};
use super::reasoner::Reasoner;
use super::search::Loops;
use super::sum::Sum;

/// A loop's head with more edges into it has no invariants.
const MAX_EDGES: usize = 12;

struct Guess {
    head: SegmentId,
    row: Sum,
    fact: Arc<Fact>,
    /// Its symbols that may be poison, which a search must have met before it may assume the row.
    doubtful: Symbols,
    state: State,
}

enum State {
    Untried,
    /// It holds on each edge by these arguments, if the candidates that they need do.
    Supported(Arc<[Argument]>),
    Dropped,
}

#[derive(Default)]
pub(super) struct Invariants {
    guesses: Table<Candidate, Guess>,
    numbers: FxHashMap<Sum, Candidate>,
    about: FxHashMap<Symbol, Vec<Candidate>>,
    keeps_promises: FxHashMap<Symbol, bool>,
}

impl Reasoner<'_> {
    /// The candidates that a search may assume once it has met `symbols`.
    pub(super) fn candidates_about(&mut self, symbols: &[Symbol]) -> Vec<Arc<Fact>> {
        let mut facts = Vec::new();
        for &symbol in symbols {
            if !self.invariants.about.contains_key(&symbol) {
                let candidates = self.propose(symbol);
                self.invariants.about.insert(symbol, candidates);
            }
            let Invariants { guesses, about, .. } = &self.invariants;
            let usable = about[&symbol].iter().map(|&it| &guesses[it]).filter(|guess| {
                !matches!(guess.state, State::Dropped)
                    && guess.doubtful.iter().all(|it| symbols.contains(it))
            });
            facts.extend(usable.map(|guess| guess.fact.clone()));
        }
        facts
    }

    fn propose(&mut self, symbol: Symbol) -> Vec<Candidate> {
        let function = &self.terms.function;
        let Origin::Carried(head, _) = function.origin(symbol) else { return Vec::new() };
        if function.edges_into(head).len() > MAX_EDGES {
            return Vec::new();
        }
        let rows = self.terms.guesses(head, symbol);
        self.fuel.spend(50 + 4 * rows.len());
        let (Invariants { guesses, numbers, keeps_promises, .. }, terms) =
            (&mut self.invariants, &self.terms);
        let op = symbol.value().and_then(|value| terms.function.defining_op(value));
        let mut add = |row: &Sum| {
            let mut doubtful = terms.atoms.symbols(row.atoms());
            doubtful.retain(|&mut it| {
                !*keeps_promises.entry(it).or_insert_with(|| terms.function.keeps_promises(it))
            });
            let reason = Reason::Invariant(Candidate::new(guesses.len()));
            let fact = Fact::new(Claim::Row(row.clone()), reason, op);
            guesses.push(Guess { head, row: row.clone(), fact, doubtful, state: State::Untried })
        };
        rows.into_iter().map(|row| *numbers.entry(row).or_insert_with_key(&mut add)).collect()
    }

    /// The inductions for all candidates that `argument` needs, or `None` after dropping one.
    pub(super) fn establish(
        &mut self,
        argument: &Argument,
    ) -> Option<Vec<(Candidate, Arc<[Argument]>)>> {
        let mut group = Vec::<(Candidate, Arc<[Argument]>)>::new();
        let mut pending: Vec<_> = argument.invariants().collect();
        while let Some(candidate) = pending.pop() {
            if group.iter().all(|(it, _)| *it != candidate) {
                let arguments = self.support(candidate);
                self.invariants.guesses[candidate].state =
                    arguments.clone().map_or(State::Dropped, State::Supported);
                let arguments = arguments?;
                pending.extend(arguments.iter().flat_map(Argument::invariants));
                group.push((candidate, arguments));
            }
        }
        Some(group)
    }

    fn support(&mut self, candidate: Candidate) -> Option<Arc<[Argument]>> {
        self.fuel.spend(4)?;
        let guesses = &self.invariants.guesses;
        let is_alive = |it: Candidate| !matches!(guesses[it].state, State::Dropped);
        let Guess { head, row, state, .. } = &guesses[candidate];
        if let State::Supported(arguments) = state
            && arguments.iter().flat_map(Argument::invariants).all(is_alive)
        {
            return Some(arguments.clone());
        }
        let (row, edges) = (row.clone(), self.terms.function.edges_into(*head).collect::<Vec<_>>());
        edges.into_iter().map(|edge| self.holds_across(&row, edge)).collect()
    }

    fn holds_across(&mut self, row: &Sum, edge: EdgeId) -> Option<Argument> {
        let after = row.substituted(|atom| self.terms.across(atom, edge))?;
        let function = &self.terms.function;
        let (flow, op) = (&function.unit.edges()[edge], function.departing_op(edge));
        let symbols = self.terms.atoms.symbols(row.atoms());
        let passed = symbols.iter().filter_map(|&symbol| match function.origin(symbol) {
            Origin::Carried(head, position) if head == flow.to => {
                function.input(edge, symbol, position)
            }
            _ => Some(symbol),
        });
        function.is_steady(passed).then_some(())?;
        // Only a loop that carries an integer is sure to take its trips in order.
        let is_ordered = symbols.iter().any(|&it| {
            matches!(it, Symbol::Value(_))
                && matches!(function.origin(it), Origin::Carried(head, _) if head == flow.to)
        });
        let repeats = self.terms.repeats(edge).filter(|_| is_ordered);
        let guard = Claim::all(repeats.into_iter().chain([self.terms.guard(edge)]));
        let given = [
            Fact::new(Claim::Row(after.complement()), Reason::Supposed, op),
            Fact::new(guard, Reason::Guard, op),
        ];
        self.search(flow.from, &given, Loops::Candidates)
    }
}
