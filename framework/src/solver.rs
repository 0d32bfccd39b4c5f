//! The entry point: a program, read once, on which any number of analyses run.

use std::sync::Arc;

use crate::control::{ControlGraph, UnitId};
use crate::engine::{Engine, Rules, RunRound, Solved};
use crate::flow::NodeId;
use crate::lower::Cache;
use crate::workers::Workers;
use crate::{Contexts, Program, Reachability};

/// How a [`Solver`] works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// Whether facts cross calls.
    pub calls: Calls,
    /// Which calls to tell apart. With `None`, each analysis chooses.
    pub contexts: Option<Contexts>,
    /// The contexts that are told apart may have this many times the equations of the program.
    pub growth: u32,
    /// How many steps a function may take, for each of its equations, before the solver gives up on
    /// it and answers unknown. Steps are counted, never time, so results are repeatable.
    pub budget: u32,
    /// How often an analysis is asked for [`lemmas`](crate::SparseForward::lemmas). With none, ranges
    /// do without proofs of linear relations.
    pub proof_rounds: u32,
    /// Whether to keep every change of a fact, so that a loop can be replayed.
    pub history: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            calls: Calls::Follow,
            contexts: None,
            growth: 16,
            budget: 200,
            proof_rounds: 3,
            history: false,
        }
    }
}

/// Whether facts cross calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Calls {
    /// Arguments flow into a known callee, and its results flow back.
    Follow,
    /// Each function stands alone, with unknown callers and callees.
    Ignore,
}

/// Runs analyses on one program, and shares the work of reading it among them.
pub struct Solver<'p> {
    pub(crate) workers: Workers<'p>,
    options: Options,
    graph: Arc<ControlGraph>,
    pub(crate) lowered: Cache,
}

impl<'p> Solver<'p> {
    /// A solver with the default options, on the calling thread.
    pub fn new(program: &'p dyn Program) -> Self {
        Self::with_options(program, Options::default())
    }

    /// A solver on the calling thread.
    pub fn with_options(program: &'p dyn Program, options: Options) -> Self {
        Self::on(Workers::One(program), options)
    }

    /// A solver that spreads functions over rayon's current pool, if the `parallel` feature is on.
    ///
    /// Results are the same at any number of threads.
    pub fn parallel(program: &'p (dyn Program + Sync), options: Options) -> Self {
        Self::on(Workers::Many(program), options)
    }

    fn on(workers: Workers<'p>, options: Options) -> Self {
        Self {
            workers,
            options,
            graph: Arc::new(ControlGraph::build(workers, options.calls)),
            lowered: Cache::default(),
        }
    }

    /// The program.
    pub fn program(&self) -> &'p dyn Program {
        self.workers.program()
    }

    /// The program, with the threads that this solver may use.
    pub fn workers(&self) -> Workers<'p> {
        self.workers
    }

    /// The options.
    pub fn options(&self) -> Options {
        self.options
    }

    /// The program's control flow.
    pub fn graph(&self) -> &Arc<ControlGraph> {
        &self.graph
    }

    /// All code that a path leads to, with no guard refuted.
    pub fn everything(&self) -> Reachability<'p> {
        Reachability::everything(self.graph.clone())
    }

    pub(crate) fn run<R: Rules>(&self, rules: &R, run_round: RunRound<R>) -> Solved<R::Fact> {
        Engine::solve(rules, (self.workers, &self.graph, self.options), run_round)
    }

    /// Goes on from `solved`, now that `nodes` give less. Also returns the functions that moved.
    pub(crate) fn descend<R: Rules>(
        &self,
        rules: &R,
        run_round: RunRound<R>,
        solved: Solved<R::Fact>,
        nodes: &[(UnitId, NodeId)],
    ) -> (Solved<R::Fact>, Vec<UnitId>) {
        Engine::descend(rules, (self.workers, &self.graph, self.options), run_round, solved, nodes)
    }
}
