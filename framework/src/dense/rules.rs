//! A dense problem as cells, two for each segment, and rules, one for each segment, merge and call.

use smallvec::{SmallVec, smallvec};

use super::Invocation;
use super::direction::Direction;
use super::problem::{End, Problem};
use crate::control::{CallSite, EdgeId, EdgeKind, FlowEdge, SegmentId, Start, Unit, UnitId};
use crate::equations::{Cell, Equations, Facts, Place, System};
use crate::{Lattice, RegionKind};

/// How a state gets into the cell `to`.
pub(super) struct Rule {
    via: Via,
    to: Cell,
}

enum Via {
    /// From unknown callers.
    Boundary,
    /// Over the ops of a segment.
    Ops(Cell, SegmentId),
    /// Over all the edges by which states flow into a segment.
    Edges(SegmentId),
    /// From one end of a graph region's block round to the other.
    Repeat(Cell),
    /// Into the callee of the call that ends a segment.
    Enter(Cell, SegmentId),
    /// Past that call.
    Resume { caller: Cell, callee: Cell, call: SegmentId },
}

/// Joins neighbours first. The states of many edges often differ a little from one ancestor, and
/// adding them to one total in turn would compare each with all that the others changed.
fn join_in_pairs<S: Lattice>(states: impl Iterator<Item = S>) -> Option<S> {
    let mut partial = SmallVec::<[S; 2]>::new();
    for (earlier, mut state) in states.enumerate() {
        for _ in 0..earlier.trailing_ones() {
            state.join(&partial.pop()?);
        }
        partial.push(state);
    }
    partial.into_iter().rev().reduce(|mut all, state| {
        all.join(&state);
        all
    })
}

impl<S: Lattice> Problem<'_, S> {
    pub fn system(&self) -> System<Rule> {
        let mut system = System::new();
        for (id, unit) in self.scope.graph().units().iter() {
            (0..2 * unit.segments().len()).for_each(|_| _ = system.cell(id));
        }
        for (id, _) in self.scope.units() {
            if let (true, (Some(first), _)) = (self.scope.is_open(id), self.function_ends(id)) {
                self.add(&mut system, id, Via::Boundary, first);
            }
            for segment in self.scope.segments(id) {
                self.add_segment(&mut system, id, segment);
            }
        }
        system
    }

    fn add(&self, system: &mut System<Rule>, unit: UnitId, via: Via, to: Cell) {
        let reads: SmallVec<[_; 2]> = match via {
            Via::Boundary => SmallVec::new(),
            Via::Ops(from, _) | Via::Repeat(from) | Via::Enter(from, _) => smallvec![from],
            Via::Edges(segment) => self.inflows(unit, segment).map(|(from, _)| from).collect(),
            Via::Resume { caller, callee, .. } => smallvec![caller, callee],
        };
        system.rule(unit, Rule { via, to }, reads, [to]);
    }

    /// The edges along which states flow into `segment`, each with the cell that they come from.
    /// The return of a followed call is not among them.
    fn inflows(&self, id: UnitId, segment: SegmentId) -> impl Iterator<Item = (Cell, EdgeId)> {
        let unit = &self.scope.graph()[id];
        let is_forward = self.direction == Direction::Forward;
        let incoming = is_forward.then(|| unit.incoming(segment).iter().copied());
        let outgoing = (!is_forward).then(|| unit.outgoing(segment));
        let edges = incoming.into_iter().flatten().chain(outgoing.into_iter().flatten());
        edges.filter_map(move |edge| {
            let FlowEdge { from, to, .. } = unit.edges()[edge];
            let is_taken = self.scope.reachability.reaches_segment(id, from)
                && self.scope.reachability.takes_edge(id, edge);
            let call = self.scope.call_ending(id, from);
            (is_taken && call.is_none_or(|call| call.returns != Some(edge)))
                .then(|| (self.gap(id, from, to).0, edge))
        })
    }

    /// The cells at which states flow into and out of a function.
    fn function_ends(&self, unit: UnitId) -> (Option<Cell>, Option<Cell>) {
        let exit = self.scope.exit(unit).map(|exit| self.cell(unit, exit, End::Bottom));
        self.direction.order(Some(self.cell(unit, Unit::ENTRY, End::Top)), exit)
    }

    /// The cells at which states flow into and out of the gap between two segments.
    fn gap(&self, unit: UnitId, from: SegmentId, to: SegmentId) -> (Cell, Cell) {
        self.direction.order(self.cell(unit, from, End::Bottom), self.cell(unit, to, End::Top))
    }

    fn add_segment(&self, system: &mut System<Rule>, id: UnitId, segment: SegmentId) {
        let unit = &self.scope.graph()[id];
        let (to, from) = self.gap(id, segment, segment);
        self.add(system, id, Via::Ops(from, segment), to);
        if self.inflows(id, segment).next().is_some() {
            self.add(system, id, Via::Edges(segment), from);
        }
        if let Some(call) = self.scope.call_ending(id, segment) {
            self.add_call(system, id, call);
        }
        let is_dead_end = unit.outgoing(segment).len() == 0 && unit.exit() != Some(segment);
        if is_dead_end && self.direction == Direction::Backward {
            self.add(system, id, Via::Boundary, from);
        }
        let data = &unit.segments()[segment];
        if data.kind == RegionKind::Graph && !matches!(data.start, Start::After(_)) {
            let (from, to) = self.gap(id, self.last_of_block(id, segment), segment);
            self.add(system, id, Via::Repeat(from), to);
        }
    }

    /// The last reachable segment of the graph region's block that starts with `first`.
    fn last_of_block(&self, id: UnitId, first: SegmentId) -> SegmentId {
        let edges = self.scope.graph()[id].edges();
        let next = |&segment: &SegmentId| {
            let bypass = self.scope.edges(id, segment).find(|&e| edges[e].kind == EdgeKind::Bypass);
            bypass.map(|edge| edges[edge].to)
        };
        std::iter::successors(Some(first), next).last().unwrap_or(first)
    }

    fn add_call(&self, system: &mut System<Rule>, id: UnitId, call: &CallSite) {
        let Some(returns) = call.returns else { return };
        let (caller, to) = self.gap(id, call.segment, self.scope.graph()[id].edges()[returns].to);
        let (inward, outward) = self.function_ends(call.callee);
        // What a callee needs counts before the call even if it never returns.
        let returns = self.scope.reachability.takes_edge(id, returns);
        if let (Some(callee), true) = (outward, returns || self.direction == Direction::Backward) {
            self.add(system, id, Via::Resume { caller, callee, call: call.segment }, to);
        }
        // Added last, the callee comes first in the schedule.
        if let Some(callee) = inward {
            self.add(system, id, Via::Enter(caller, call.segment), callee);
        }
    }

    fn at_call(
        &self,
        unit: UnitId,
        segment: SegmentId,
        hook: impl FnOnce(&Invocation<'_>) -> S,
    ) -> Option<S> {
        let (program, call) = (self.scope.program, self.scope.call_ending(unit, segment)?);
        Some(hook(&Invocation {
            program,
            op: call.op,
            arguments: &program.operands(call.op)[call.arguments.clone()],
            parameters: self.scope.parameters(call.callee),
        }))
    }

    fn evaluate(&self, unit: UnitId, via: &Via, states: &Facts<S>) -> Option<S> {
        let read = |cell| self.read(states, cell);
        match *via {
            Via::Boundary => Some(self.analysis.boundary()),
            Via::Ops(from, segment) => {
                let mut state = read(from)?.clone();
                for passed in 0..self.scope.graph()[unit].ops(segment).len() {
                    self.pass_op(unit, segment, passed, &mut state);
                }
                Some(state)
            }
            Via::Edges(segment) => {
                join_in_pairs(self.inflows(unit, segment).filter_map(|(from, edge)| {
                    let mut state = read(from)?.clone();
                    self.pass_edge(unit, edge, &mut state);
                    Some(state)
                }))
            }
            Via::Repeat(from) => read(from).cloned(),
            Via::Enter(from, call) => {
                let caller = read(from)?;
                self.at_call(unit, call, |call| self.analysis.enter(call, caller))
            }
            Via::Resume { caller, callee, call } => {
                let (caller, callee) = (read(caller)?, read(callee)?);
                self.at_call(unit, call, |call| self.analysis.resume(call, caller, callee))
            }
        }
    }
}

impl<S: Lattice> Equations for Problem<'_, S> {
    type Fact = S;
    type Rule = Rule;

    fn apply(&self, unit: UnitId, rule: &Rule, states: &Facts<S>, added: &mut Vec<(Cell, S)>) {
        added.extend(self.evaluate(unit, &rule.via, states).map(|state| (rule.to, state)));
    }

    fn unknown(&self, _: Cell) -> S {
        self.analysis.unknown()
    }

    fn name(&self) -> &str {
        self.analysis.name()
    }

    fn describe(&self, state: &S) -> String {
        self.analysis.describe(state, self.scope.program)
    }

    fn place(&self, id: UnitId, cell: Cell) -> Place {
        let (unit, (segment, end)) = (&self.scope.graph()[id], self.locate(id, cell));
        let ops = unit.ops(segment);
        let (side, op) = match (end, unit.segments()[segment].start) {
            (_, Start::Exit) => ("the return of", unit.callable()),
            (_, Start::Within(op)) => ("the inside of", Some(op)),
            (_, Start::After(op)) if end == End::Top || ops.is_empty() => {
                ("the point after", Some(op))
            }
            (End::Top, _) => ("the point before", ops.first().copied()),
            (End::Bottom, _) => ("the departure from", ops.last().copied()),
        };
        let name = op.map(|op| format!("{side} {}", self.scope.program.op_name(op)));
        let name = name.unwrap_or_else(|| "an empty block".to_owned());
        Place { segment, op, location: name.clone(), name }
    }
}
