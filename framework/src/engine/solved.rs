//! What a solve leaves behind, whichever driver it was for.

use std::sync::{Arc, OnceLock};

use super::instances::{Instance, Registry};
use super::{Diagnostic, Frame, InstanceId, LoopReport, Rules, State, System};
use crate::control::{ControlGraph, Start, UnitId};
use crate::{Callers, Lattice, Lists, Program, Table};

/// How much work a solve took.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// The number of equations, in all instances.
    pub equations: u64,
    /// How often an equation was evaluated.
    pub visits: u64,
    /// How often a widening jumped ahead.
    pub widenings: u64,
    /// The number of instances: one for each function, and one for each further context.
    pub instances: u64,
}

/// A copy shares each state with the original until a descent changes it.
#[derive(Clone)]
pub(crate) struct Solved<F> {
    instances: Table<InstanceId, Instance<F>>,
    states: Table<InstanceId, Arc<State<F>>>,
    /// For each function, the instance whose facts hold in all its contexts. Where several were
    /// entered it is their join, which comes after those that were solved.
    overall: Table<UnitId, InstanceId>,
    live: OnceLock<Lists<UnitId, InstanceId>>,
    registry: Registry,
    pub(super) has_history: bool,
    pub diagnostics: Vec<Diagnostic>,
    pub statistics: Statistics,
}

type Parts<F> = (Table<InstanceId, Instance<F>>, Vec<Arc<State<F>>>, Registry);

impl<F: Lattice> Solved<F> {
    pub(super) fn new(
        graph: &ControlGraph,
        mut instances: Table<InstanceId, Instance<F>>,
        states: Table<InstanceId, Arc<State<F>>>,
        registry: Registry,
        has_history: bool,
    ) -> Self {
        for id in instances.keys() {
            instances[id].callers.retain(|&(caller, call)| states[caller].is_linked(call, id));
        }
        let all = states.values().iter();
        let statistics = Statistics {
            equations: all.clone().map(|state| state.equations).sum(),
            visits: all.clone().map(|state| state.steps).sum(),
            widenings: all.map(|state| state.widenings).sum(),
            instances: states.len() as u64,
        };
        let entered = instances.iter().filter(|(_, instance)| instance.entry.facts.is_some());
        let entered = Lists::group(graph.units().len(), entered.map(|(id, each)| (each.unit, id)));
        let (overall, diagnostics) = Default::default();
        let live = OnceLock::new();
        let mut solved = Self {
            instances,
            states,
            overall,
            live,
            registry,
            has_history,
            diagnostics,
            statistics,
        };
        for unit in graph.units().keys() {
            let overall = match entered[unit] {
                [] => InstanceId::shared(unit),
                [only] => only,
                _ => solved.join(unit, &entered[unit]),
            };
            solved.overall.push(overall);
            solved.diagnostics.extend(solved.states[overall].failure.as_deref().cloned());
        }
        solved
    }

    /// The instances that were solved, their states, and what tells them apart.
    pub(super) fn into_parts(self) -> Parts<F> {
        let count = self.statistics.instances as usize;
        let instances = self.instances.into_values().take(count).collect();
        (instances, self.states.into_values().take(count).collect(), self.registry)
    }

    /// If the shared instance is among `members`, it is the first.
    fn join(&mut self, unit: UnitId, members: &[InstanceId]) -> InstanceId {
        let (mut instance, mut all) = (Instance::new(unit), State::clone(&self.states[members[0]]));
        instance.entry.facts.clone_from(&self.instances[members[0]].entry.facts);
        instance.is_open = self.instances[members[0]].is_open;
        instance.callers.extend(members.iter().flat_map(|&id| &self.instances[id].callers));
        for &id in &members[1..] {
            let (state, entry) =
                (&self.states[id], self.instances[id].entry.facts.iter().flatten());
            let entries = instance.entry.facts.iter_mut().flatten().zip(entry);
            entries.for_each(|(joined, fact)| _ = joined.join(fact));
            for (slot, fact) in state.facts.iter() {
                match (&mut all.facts[slot], fact) {
                    (Some(joined), Some(fact)) => _ = joined.join(fact),
                    (empty @ None, _) => empty.clone_from(fact),
                    (_, None) => {}
                }
            }
            state.segments.iter().for_each(|(id, it)| all.segments[id].is_reached |= it.is_reached);
            state.taken.iter().for_each(|(edge, is_taken)| all.taken[edge] |= is_taken);
            state.loops.iter().for_each(|(id, each)| all.loops[id].passes += each.passes);
            all.links
                .iter_mut()
                .zip(&state.links)
                .for_each(|(all, own)| all.extend_from_slice(own));
            all.events.extend_from_slice(&state.events);
            all.failure = all.failure.or_else(|| state.failure.clone());
        }
        self.states.push(Arc::new(all));
        self.instances.push(instance)
    }
}

impl<F> Solved<F> {
    /// The instance whose facts hold in all contexts of `unit`.
    #[inline]
    pub fn overall(&self, unit: UnitId) -> InstanceId {
        self.overall[unit]
    }

    /// The facts that hold in all contexts of `unit`.
    #[inline]
    pub fn state(&self, unit: UnitId) -> &State<F> {
        &self.states[self.overall[unit]]
    }

    /// Whether anything enters `unit`.
    pub fn is_entered(&self, unit: UnitId) -> bool {
        self.instances[self.overall[unit]].entry.facts.is_some()
    }

    /// The state of each instance that anything enters, with its function.
    pub fn entered(&self) -> impl Iterator<Item = (UnitId, &State<F>)> {
        let entered = self.instances.iter().filter(|(_, each)| each.entry.facts.is_some());
        entered.map(|(id, each)| (each.unit, &*self.states[id]))
    }

    /// The instances that were solved, which leaves out those that only join others.
    pub fn solved_instances(&self) -> impl Iterator<Item = InstanceId> + use<F> {
        self.states.keys().take(self.statistics.instances as usize)
    }

    /// Every instance.
    pub fn instances(&self) -> impl Iterator<Item = InstanceId> + use<F> {
        self.states.keys()
    }
}

/// A result together with the rules that it was solved by.
pub(crate) struct View<'a, R: Rules + ?Sized> {
    pub rules: &'a R,
    pub program: &'a dyn Program,
    pub graph: &'a ControlGraph,
    pub solved: &'a Solved<R::Fact>,
}

impl<'a, R: Rules + ?Sized> View<'a, R> {
    pub fn frame(&self, id: InstanceId) -> Frame<'a, R> {
        let Self { rules, program, graph, solved: Solved { instances, states, .. } } = *self;
        let (instance, state) = (&instances[id], &*states[id]);
        let (unit, system) = (&graph[instance.unit], rules.system(instance.unit));
        Frame { rules, program, graph, instances, instance, unit, system, state }
    }

    /// The frame whose facts hold in all contexts of `unit`.
    pub fn overall(&self, unit: UnitId) -> Frame<'a, R> {
        self.frame(self.solved.overall(unit))
    }

    /// The instances of `unit` to which calls lead from outside, in order. That leaves out those
    /// that a call passed through while its arguments grew.
    pub fn live_instances(&self, unit: UnitId) -> &'a [InstanceId] {
        &self.solved.live.get_or_init(|| {
            let open = self.graph.units().iter().filter(|(_, it)| it.callers() == Callers::Unknown);
            let mut pending = Vec::from_iter(open.map(|(unit, _)| InstanceId::shared(unit)));
            let mut is_live = Table::filled(self.solved.instances.len(), false);
            while let Some(id) = pending.pop() {
                if !std::mem::replace(&mut is_live[id], true) {
                    let frame = self.frame(id);
                    pending.extend(
                        (0..frame.state.links.len() as u32)
                            .flat_map(|call| frame.called_instances(call)),
                    );
                }
            }
            let live = self.solved.instances.iter().filter(|&(id, _)| is_live[id]);
            Lists::group(self.graph.units().len(), live.map(|(id, each)| (each.unit, id)))
        })[unit]
    }

    /// The program's loops, function by function, each before those inside it.
    pub fn loops(&self) -> Vec<LoopReport> {
        let mut reports = Vec::new();
        for Frame { unit, system, state, .. } in
            self.graph.units().keys().map(|id| self.overall(id))
        {
            let first = reports.len();
            reports.extend(unit.components().iter().enumerate().map(|(index, each)| LoopReport {
                function: unit.callable(),
                entered_by: unit.op_entering(unit.loop_head(index)),
                head: match unit.segments()[unit.loop_head(index)].start {
                    Start::Block(block) => Some(block),
                    _ => None,
                },
                parent: each.parent.map(|parent| first + parent),
                passes: 0,
            }));
            for (id, cycle) in system.loops().iter() {
                if let Some(index) = unit.loops_around(cycle.head).next() {
                    reports[first + index].passes += state.loops[id].passes;
                }
            }
        }
        reports
    }
}
