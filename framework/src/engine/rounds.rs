//! Solving a whole program: instances take turns against frozen summaries.
//!
//! A round runs every instance that has something new, and then merges what they found, in the
//! order of the instances. So the result does not depend on how a round is spread over threads. An
//! instance resumes from the nodes that a summary feeds, never from its start.

use std::sync::Arc;

use smallvec::SmallVec;

use super::history::{Change, Event};
use super::instances::{Instance, Link, Registry, Request};
use super::observe::Observer;
use super::schedule::{Motion, Run};
use super::step::{THRESHOLD_WIDENINGS, widened};
use super::{Contexts, End, Frame, InstanceId, Rules, Solved, State, System, Thresholds, trace};
use crate::control::{ControlGraph, UnitId};
use crate::flow::NodeId;
use crate::workers::Workers;
use crate::{Lattice, Lists, Options, Program, Table};

/// How often a summary grows by plain joins before it is widened.
const JOINS: u8 = 3;
/// How many new call sites may grow a summary without counting towards that.
const FREE_CALL_SITES: u8 = 32;
/// How often a summary is recomputed once every ascent has settled.
const NARROWINGS: u8 = 8;
/// Equations that every function is allowed steps for, however small it is.
const BASE_EQUATIONS: u64 = 32;
/// Equations that every program is allowed contexts for, however small it is.
const BASE_PROGRAM: usize = 512;

/// What all turns of a round share.
pub(crate) struct Round<'a, R: Rules> {
    pub(super) rules: &'a R,
    pub(super) graph: &'a ControlGraph,
    pub(super) instances: Table<InstanceId, Instance<R::Fact>>,
    pub(super) options: Options,
    pub(super) is_tracing: bool,
    contexts: Contexts,
    motion: Motion,
}

/// An instance's turn. The state is moved here for the round, so that turns share nothing mutable.
pub(crate) struct Turn<F> {
    id: InstanceId,
    state: Arc<State<F>>,
}

/// A way to take all the turns of a round.
pub(crate) type RunRound<R> = fn(Workers<'_>, &Round<'_, R>, &mut [Turn<<R as Rules>::Fact>]);

pub(crate) fn on_one_thread<R: Rules>(
    workers: Workers<'_>,
    round: &Round<'_, R>,
    turns: &mut [Turn<R::Fact>],
) {
    turns.iter_mut().for_each(|turn| round.take_turn(workers.program(), turn));
}

/// While it is traced, a solve keeps to the calling thread, so that events come in one order.
pub(crate) fn on_threads<R: Rules<Fact: Send + Sync> + Sync>(
    workers: Workers<'_>,
    round: &Round<'_, R>,
    turns: &mut [Turn<R::Fact>],
) {
    let workers = if round.is_tracing { workers.alone() } else { workers };
    let size = |turn: &Turn<_>| round.rules.system(round.instances[turn.id].unit).node_count();
    workers.for_each(turns, size, |program, turn| round.take_turn(program, turn));
}

impl<R: Rules> Round<'_, R> {
    /// The state of an instance that has not run. A call that needs no context can read its callee's
    /// summary at once, without waiting for the end of the round.
    fn new_state(&self, unit: UnitId) -> Arc<State<R::Fact>> {
        let links = self.graph[unit].calls().iter().map(|call| {
            let is_shared =
                |&unit: &UnitId| self.contexts.shares(self.rules.system(unit).node_count());
            let shared = call.callee.unit().filter(is_shared).map(InstanceId::shared);
            shared.map(|callee| Link { callee, visited: 0 }).into_iter().collect()
        });
        Arc::new(State::new(&self.graph[unit], self.rules.system(unit), links.collect()))
    }

    fn take_turn(&self, program: &dyn Program, turn: &mut Turn<R::Fact>) {
        let instance = &self.instances[turn.id];
        let (unit, system) = (&self.graph[instance.unit], self.rules.system(instance.unit));
        let state = Arc::make_mut(&mut turn.state);
        state.allocate(system);
        let limit = (system.node_count() as u64 + BASE_EQUATIONS) * u64::from(self.options.budget);
        let observer = self.is_tracing.then(|| Observer::new(program, unit));
        let (round, motion, widened) = (self, self.motion, Vec::new());
        Run { round, program, instance, unit, system, state, motion, limit, widened, observer }
            .finish();
    }
}

/// One solve.
pub(crate) struct Engine<'a, R: Rules> {
    round: Round<'a, R>,
    workers: Workers<'a>,
    states: Table<InstanceId, Option<Arc<State<R::Fact>>>>,
    registry: Registry,
    queue: Vec<InstanceId>,
    /// The summaries that the turns of this round bear on.
    touched: Vec<(InstanceId, End)>,
}

impl<'a, R: Rules> Engine<'a, R> {
    pub fn solve(
        rules: &'a R,
        (workers, graph, options): (Workers<'a>, &'a ControlGraph, Options),
        run_round: RunRound<R>,
    ) -> Solved<R::Fact> {
        let _span = trace::analysis_span(rules.name());
        let (units, contexts) =
            (graph.units().keys(), options.contexts.unwrap_or(rules.contexts()));
        let size: usize = units.clone().map(|unit| rules.system(unit).node_count()).sum();
        let room = (size + BASE_PROGRAM).saturating_mul(options.growth as usize);
        let instances = units.clone().map(Instance::new).collect();
        let (is_tracing, motion) = (trace::is_tracing(), Motion::Up);
        let (by_calls, by_arguments) = Default::default();
        let mut engine = Self {
            round: Round { rules, graph, instances, options, is_tracing, contexts, motion },
            workers,
            states: units.clone().map(|_| None).collect(),
            registry: Registry { contexts, room, by_calls, by_arguments },
            queue: Vec::new(),
            touched: Vec::new(),
        };
        for id in units.map(InstanceId::shared) {
            engine.states[id] = Some(engine.round.new_state(engine.round.instances[id].unit));
            if let Some(facts) = R::enter_from_outside(engine.frame(id)) {
                engine.round.instances[id].is_open = true;
                engine.grow(id, End::Entry, facts, (id, None), false);
            }
        }
        engine.drain_queue(run_round);
        engine.round.motion = Motion::Down;
        for id in engine.states.keys() {
            for end in [End::Entry, End::Exit] {
                if engine.round.instances[id].summary(end).may_shrink {
                    engine.narrow(id, end);
                }
            }
        }
        engine.drain_queue(run_round);
        engine.finish()
    }

    /// Goes on from `solved`, now that `nodes` give less. Also returns the functions that moved.
    pub fn descend(
        rules: &'a R,
        (workers, graph, options): (Workers<'a>, &'a ControlGraph, Options),
        run_round: RunRound<R>,
        solved: Solved<R::Fact>,
        nodes: &[(UnitId, NodeId)],
    ) -> (Solved<R::Fact>, Vec<UnitId>) {
        let _span = trace::analysis_span(rules.name());
        let (instances, states, registry) = solved.into_parts();
        let owners =
            Lists::group(graph.units().len(), instances.iter().map(|(id, it)| (it.unit, id)));
        let steps: Vec<_> = states.iter().map(|state| state.steps).collect();
        let (is_tracing, contexts) = (trace::is_tracing(), registry.contexts);
        let round =
            Round { rules, graph, instances, options, is_tracing, contexts, motion: Motion::Down };
        let states = states.into_iter().map(Some).collect();
        let mut engine =
            Self { round, workers, states, registry, queue: Vec::new(), touched: Vec::new() };
        for &(unit, node) in nodes {
            for &id in &owners[unit] {
                engine.mark(id, std::iter::once(node));
                // The loop may be passing the wider fact round.
                if let Some(outermost) = rules.system(unit).loops_around(node).last() {
                    engine.state(id).stale_loops.insert(outermost.index());
                }
            }
        }
        engine.drain_queue(run_round);
        let has_moved =
            |&id: &InstanceId| steps.get(id.index()) != Some(&engine.frame(id).state.steps);
        let units =
            graph.units().keys().filter(|&unit| owners[unit].iter().any(has_moved)).collect();
        (engine.finish(), units)
    }

    fn finish(mut self) -> Solved<R::Fact> {
        let states = self.states.values_mut().iter_mut().filter_map(Option::take).collect();
        let Round { graph, instances, options, .. } = self.round;
        Solved::new(graph, instances, states, self.registry, options.history)
    }

    fn drain_queue(&mut self, run_round: RunRound<R>) {
        let (mut turns, mut ids) = (Vec::new(), Vec::new());
        while !self.queue.is_empty() {
            self.queue.sort_unstable();
            for id in self.queue.drain(..) {
                self.round.instances[id].is_queued = false;
                turns.extend(self.states[id].take().map(|state| Turn { id, state }));
            }
            run_round(self.workers, &self.round, &mut turns);
            for Turn { id, state } in turns.drain(..) {
                self.states[id] = Some(state);
                ids.push(id);
            }
            // Calls go first, so that an exit wakes each call that has read its old summary.
            ids.iter().for_each(|&id| self.publish_calls(id));
            ids.drain(..).for_each(|id| self.publish_exit(id));
            let mut touched = std::mem::take(&mut self.touched);
            if self.round.motion == Motion::Down {
                touched.sort_unstable();
                touched.dedup();
                touched.iter().for_each(|&(id, end)| self.narrow(id, end));
            }
            touched.clear();
            self.touched = touched;
        }
    }

    fn frame(&self, id: InstanceId) -> Frame<'_, R> {
        let Round { rules, graph, ref instances, .. } = self.round;
        let (instance, program) = (&instances[id], self.workers.program());
        let state = self.states[id].as_ref().expect("no turn is being taken");
        let (unit, system) = (&graph[instance.unit], rules.system(instance.unit));
        Frame { rules, program, graph, instances, instance, unit, system, state }
    }

    fn state(&mut self, id: InstanceId) -> &mut State<R::Fact> {
        Arc::make_mut(self.states[id].as_mut().expect("no turn is being taken"))
    }

    fn publish_calls(&mut self, id: InstanceId) {
        let mut calls = std::mem::take(&mut self.state(id).changed_calls);
        calls.sort_unstable();
        calls.dedup();
        for call in calls.drain(..) {
            for link in self.frame(id).state.links[call as usize].clone() {
                self.touched.push((link.callee, End::Entry));
                self.round.instances[link.callee].entry.may_shrink |= link.visited > 0;
            }
            for callee in R::callees(self.frame(id), call) {
                let facts = R::enter(self.frame(id), call, callee);
                let (target, is_new_site) = self.link(id, call, callee, &facts);
                self.grow(target, End::Entry, facts, (id, Some(call)), is_new_site);
            }
        }
        self.state(id).changed_calls = calls;
    }

    /// Points a call at the instance of `callee` for these facts, and says whether that is news.
    fn link(
        &mut self,
        caller: InstanceId,
        call: u32,
        callee: UnitId,
        facts: &[R::Fact],
    ) -> (InstanceId, bool) {
        let links = &self.frame(caller).state.links[call as usize];
        let position =
            links.iter().position(|link| self.round.instances[link.callee].unit == callee);
        let old = position.map(|position| links[position]);
        let size = self.round.rules.system(callee).node_count();
        let target = match old {
            // An instance is narrowed along with its calls, so they stay with it.
            Some(old) if self.round.motion == Motion::Down => old.callee,
            _ => {
                let request = Request { caller, call, callee, size, facts };
                self.registry.choose(&mut self.round.instances, request, old)
            }
        };
        if old.is_some_and(|old| old.callee == target && old.visited > 0) {
            return (target, false);
        }
        if target.index() == self.states.len() {
            self.states.push(Some(self.round.new_state(callee)));
        }
        self.round.instances[target].callers.push((caller, call));
        let link = Link { callee: target, visited: old.map_or(0, |old| old.visited) + 1 };
        let links = &mut self.state(caller).links[call as usize];
        match position {
            Some(position) => links[position] = link,
            None => links.push(link),
        }
        if old.is_none_or(|old| old.callee != target) {
            self.wake_call(caller, call);
        }
        (target, true)
    }

    fn publish_exit(&mut self, id: InstanceId) {
        if std::mem::take(&mut self.state(id).exit_changed) {
            self.touched.push((id, End::Exit));
            let exit = &mut self.round.instances[id].exit;
            exit.may_shrink |= exit.facts.is_some();
            if let Some(facts) = R::leave(self.frame(id)) {
                self.grow(id, End::Exit, facts, (id, None), false);
            }
        }
    }

    /// Makes a summary cover `incoming`, which comes from a call in `from`, or from its exit.
    fn grow(
        &mut self,
        id: InstanceId,
        end: End,
        incoming: Vec<R::Fact>,
        from: (InstanceId, Option<u32>),
        is_new_site: bool,
    ) {
        let summary = self.round.instances[id].summary(end);
        let Some(mut facts) = summary.facts.take() else {
            summary.growths = SmallVec::from_elem(0, incoming.len());
            summary.facts = Some(incoming);
            return self.wake(id, end);
        };
        let is_free = is_new_site && summary.free_growths < FREE_CALL_SITES;
        let mut has_grown = false;
        for (index, (fact, incoming)) in facts.iter_mut().zip(&incoming).enumerate() {
            let mut joined = fact.clone();
            if !joined.join(incoming) || joined == *fact {
                continue;
            }
            has_grown = true;
            let counter = &mut self.round.instances[id].summary(end).growths[index];
            let growths = std::mem::replace(counter, counter.saturating_add((!is_free).into()));
            if !is_free && growths >= JOINS {
                let mut limits = Thresholds::new();
                if growths < JOINS + THRESHOLD_WIDENINGS {
                    limits = self.thresholds(id, (end, index), from).unwrap_or_default();
                }
                if let Some(wider) = widened(fact, &joined, &limits) {
                    self.state(id).widenings += 1;
                    self.observe(id, (end, index), Change::Widened, fact, &wider);
                    joined = wider;
                }
            }
            *fact = joined;
        }
        let summary = self.round.instances[id].summary(end);
        summary.facts = Some(facts);
        if has_grown {
            summary.free_growths += u8::from(is_free);
            summary.may_shrink = true;
            self.wake(id, end);
        }
    }

    fn thresholds(
        &self,
        id: InstanceId,
        (end, index): (End, usize),
        (from, call): (InstanceId, Option<u32>),
    ) -> Option<Thresholds<R::Fact>> {
        let (own, other) = (self.frame(id), self.frame(from));
        let slots = own.system.boundary(end);
        let source = *call.map_or(slots, |call| other.system.sent(call)).get(index)?;
        Some(R::summary_thresholds((own, slots[index]), (other, source)))
    }

    /// Recomputes one summary from the calls and returns that are still reached.
    fn narrow(&mut self, id: InstanceId, end: End) {
        let is_called = !self.round.instances[id].callers.is_empty();
        let summary = self.round.instances[id].summary(end);
        summary.narrowings = summary.narrowings.saturating_add(1);
        if summary.narrowings > NARROWINGS || summary.facts.is_none() || !is_called {
            return;
        }
        let recomputed = match end {
            End::Entry => self.joined_calls(id),
            End::Exit => R::leave(self.frame(id)),
        };
        if self.round.instances[id].summary(end).facts == recomputed {
            return;
        }
        let old = self.round.instances[id].summary(end).facts.take();
        let mut has_changed = recomputed.is_none();
        let new = old.zip(recomputed).map(|(mut facts, recomputed)| {
            for (index, (fact, recomputed)) in facts.iter_mut().zip(&recomputed).enumerate() {
                if fact != recomputed && fact.covers(recomputed) {
                    let before = fact.clone();
                    fact.narrow(recomputed);
                    has_changed |= *fact != before;
                    self.observe(id, (end, index), Change::Narrowed, &before, fact);
                }
            }
            facts
        });
        self.round.instances[id].summary(end).facts = new;
        if has_changed {
            self.wake(id, end);
        }
    }

    /// The join of what is passed to an instance, from outside and by the calls that still lead to it.
    fn joined_calls(&self, id: InstanceId) -> Option<Vec<R::Fact>> {
        let Instance { unit, ref callers, ref entry, is_open, .. } = self.round.instances[id];
        let outside = is_open.then(|| R::enter_from_outside(self.frame(id)));
        let calls = callers.iter().filter_map(|&(caller, call)| {
            let frame = self.frame(caller);
            (frame.state.is_linked(call, id) && R::callees(frame, call).contains(&unit))
                .then(|| R::enter(frame, call, unit))
        });
        let mut sites = outside.flatten().into_iter().chain(calls);
        let mut joined = sites.next()?;
        // Once the join is as wide as the summary, further calls can narrow nothing.
        while entry.facts.as_ref() != Some(&joined)
            && let Some(site) = sites.next()
        {
            joined.iter_mut().zip(&site).for_each(|(fact, other)| _ = fact.join(other));
        }
        Some(joined)
    }

    /// Marks the nodes that read a changed summary.
    fn wake(&mut self, id: InstanceId, end: End) {
        if end == End::Entry {
            let system = self.round.rules.system(self.round.instances[id].unit);
            return self.mark(id, system.entry_readers());
        }
        for position in 0..self.round.instances[id].callers.len() {
            let (caller, call) = self.round.instances[id].callers[position];
            self.wake_call(caller, call);
        }
    }

    fn wake_call(&mut self, id: InstanceId, call: u32) {
        let system = self.round.rules.system(self.round.instances[id].unit);
        self.mark(id, system.return_readers(call));
    }

    fn mark(&mut self, id: InstanceId, nodes: impl Iterator<Item = NodeId>) {
        let dirty = &mut self.state(id).dirty;
        nodes.for_each(|node| dirty.insert(node.index()));
        if !std::mem::replace(&mut self.round.instances[id].is_queued, true) {
            self.queue.push(id);
        }
    }

    fn observe(
        &mut self,
        id: InstanceId,
        (end, index): (End, usize),
        change: Change,
        old: &R::Fact,
        new: &R::Fact,
    ) {
        let frame = self.frame(id);
        let slot = frame.system.boundary(end)[index];
        if self.round.is_tracing {
            Observer::new(frame.program, frame.unit).fact(
                frame,
                slot,
                change,
                [old, new].map(Some),
            );
        }
        let fact = Some(new.clone());
        self.state(id).events.push(Event { slot, summary: Some(end), change, fact });
    }
}
