//! Showing that a goal breaks on the first or the last trip of the counted loops around it.
//!
//! ```text
//! for i in 0..100 step 32          i + 32 >= 100    the last trip of each
//!   for j in 0..32                 j + 1 >= 32
//!     check i + j < 100            i + j < 100      contradicts those
//! ```
//!
//! That is only half of it: a run that gets to the check at all must also get there on that trip.

use std::sync::Arc;

use regionflow_framework::control::{EdgeId, EdgeKind, SegmentId, Start, Unit, UnitId};
use regionflow_framework::{Access, Control, Formula, Guard, LoopTest, Op, Value};
use rustc_hash::FxHashMap;

use super::atoms::Symbol;
use super::claim::Claim;
use super::function::{Function, Origin};
use super::goal::Goal;
use super::inquiry::{Inquiry, Place};
use super::proof::{Fact, Reason};

/// How many counters are put at their ends, in every combination.
const MAX_COUNTERS: usize = 5;
/// In how many of the loops around a check they are looked for.
const MAX_LOOPS: usize = 32;
/// How many segments, values or functions a walk looks at before it gives the careful answer.
const REACH: usize = 256;

/// One end of the values that a counter takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    First,
    Last,
}

struct Extremes {
    head: SegmentId,
    counter: Value,
    /// That it has its last value, and that it has its first.
    facts: [Arc<Fact>; 2],
}

/// What may end a counted loop before its last trip.
#[derive(Clone, Copy, PartialEq)]
enum EarlyExit {
    Nothing,
    /// This assertion or branch alone.
    Only(Op),
    Others,
}

/// What has been found out about the paths of one function, which all its checks share.
#[derive(Default)]
pub(super) struct Paths {
    /// By the head of each loop.
    early_exits: FxHashMap<SegmentId, EarlyExit>,
    /// For each segment, the highest dominator from which control is sure to come to it.
    leaders: FxHashMap<SegmentId, SegmentId>,
    /// The answers of [`Self::branches_alike`].
    alike: FxHashMap<[SegmentId; 2], bool>,
}

impl Paths {
    /// Whether nothing but `check` ends the counted loop at `head` early.
    fn runs_to_its_end(&mut self, function: &Function<'_>, head: SegmentId, check: Op) -> bool {
        let exit = *self.early_exits.entry(head).or_insert_with(|| function.early_exit(head));
        exit == EarlyExit::Nothing || exit == EarlyExit::Only(check)
    }

    /// Whether `from` takes the same edge on each trip of the loop at `head`.
    fn branches_alike(
        &mut self,
        function: &Function<'_>,
        from: SegmentId,
        head: SegmentId,
    ) -> bool {
        let is_alike = || function.unit.outgoing(from).all(|it| function.is_invariant(it, head));
        *self.alike.entry([from, head]).or_insert_with(is_alike)
    }

    fn leader(&mut self, function: &Function<'_>, mut segment: SegmentId) -> SegmentId {
        let mut passed = Vec::new();
        while !self.leaders.contains_key(&segment) {
            passed.push(segment);
            let above = function.unit.dominators().parent(segment);
            let Some(above) = above.filter(|&it| function.always_leads(it, segment)) else { break };
            segment = above;
        }
        let leader = self.leaders.get(&segment).copied().unwrap_or(segment);
        self.leaders.extend(passed.into_iter().map(|it| (it, leader)));
        leader
    }
}

impl Inquiry<'_> {
    /// Values of loop counters, innermost first, with which `goal` is certain to be tried and broken.
    pub fn breaking_trip(&mut self, place: Place, goal: &Goal) -> Option<Vec<(Value, End)>> {
        let posed = self.pose(place, goal, true)?;
        let own = self.reasoner.terms.function.graph.position(place.at)?.segment;
        let all = self.extremes(posed.segment, &posed.claim);
        for count in 1..=all.len() {
            let counters = &all[..count];
            for choice in 0..1usize << count {
                let ends = (0..count).map(|at| choice >> at & 1);
                let chosen = counters.iter().zip(ends);
                let facts =
                    Vec::from_iter(chosen.clone().map(|(it, end)| (it.head, &it.facts[end])));
                let beside = facts.iter().map(|it| it.1).chain(&posed.beside);
                if self.refutes(
                    posed.segment,
                    posed.claim.clone(),
                    &Vec::from_iter(beside.cloned()),
                ) && self.is_reached_on_trip(own, &facts)
                {
                    let function = &self.reasoner.terms.function;
                    let is_certain = counters
                        .iter()
                        .all(|it| self.paths.runs_to_its_end(function, it.head, place.at));
                    let ends = chosen.map(|(it, end)| (it.counter, [End::Last, End::First][end]));
                    return is_certain.then(|| ends.collect());
                }
            }
        }
        None
    }

    /// The counters around `segment` that `claim` may depend on, innermost first.
    fn extremes(&mut self, segment: SegmentId, claim: &Claim) -> Vec<Extremes> {
        let terms = &mut self.reasoner.terms;
        let (unit, mut symbols) = (terms.function.unit, terms.atoms.symbols_of_claim(claim));
        let mut found = Vec::new();
        for head in unit.loops_around(segment).take(MAX_LOOPS).map(|each| unit.loop_head(each)) {
            let Some((site, counters)) = terms.function.counters(head) else { continue };
            let is_carried = |&it: &Symbol| matches!(terms.function.origin(it), Origin::Carried(own, _) if own == head);
            let carries = symbols.iter().any(is_carried);
            for counter in counters {
                let symbol = Symbol::Value(counter.variable);
                let facts = (carries || symbols.contains(&symbol)).then(|| {
                    let limits = terms.limits(site, counter)?;
                    let own = terms.sum(symbol, limits.reading)?;
                    let last = limits.admits(&own.plus(&limits.step)?, false);
                    last.as_constant()
                        .is_none()
                        .then_some([last, Claim::equal(&own, &limits.lower)])
                });
                let Some(claims) = facts.flatten() else { continue };
                symbols.extend(claims.iter().flat_map(|it| terms.atoms.symbols_of_claim(it)));
                let facts = claims.map(|claim| Fact::new(claim, Reason::Counter, Some(site.op)));
                found.push(Extremes { head, counter: counter.variable, facts });
            }
        }
        found.truncate(MAX_COUNTERS);
        found
    }

    /// Whether a run that gets to `segment` at all does so on the trips that `ends` describe.
    fn is_reached_on_trip(&mut self, segment: SegmentId, ends: &[(SegmentId, &Arc<Fact>)]) -> bool {
        let (unit, outermost) = (self.reasoner.terms.function.unit, ends[ends.len() - 1].0);
        let mut below = segment;
        for _ in 0..REACH {
            let function = &self.reasoner.terms.function;
            below = self.paths.leader(function, below);
            if function.dominates(below, outermost) {
                return true;
            }
            let Some(entry) = function.entry_edge(below) else { return false };
            let above = unit.edges()[entry].from;
            if unit.dominators().parent(below) != Some(above) {
                return false;
            }
            if !self.paths.branches_alike(function, above, outermost) {
                if unit.outgoing(above).len() > REACH {
                    return false;
                }
                let in_force = ends.iter().filter(|it| function.dominates(it.0, above));
                let in_force = Vec::from_iter(in_force.map(|it| it.1.clone()));
                for other in Vec::from_iter(function.edges_from(above).filter(|&it| it != entry)) {
                    let guard = self.reasoner.terms.guard(other);
                    if !self.refutes(above, guard, &in_force) {
                        return false;
                    }
                }
            }
            below = above;
        }
        false
    }
}

impl Function<'_> {
    fn edges_from(&self, segment: SegmentId) -> impl Iterator<Item = EdgeId> {
        self.unit.outgoing(segment).filter(|&edge| self.known.takes(self.id, edge))
    }

    /// Whether every path from `above` comes to `below` before it goes round or leaves.
    fn always_leads(&self, above: SegmentId, below: SegmentId) -> bool {
        let (mut seen, mut next) = (vec![above], 0);
        while let Some(&segment) = seen.get(next) {
            next += 1;
            let mut targets =
                self.edges_from(segment).map(|it| self.unit.edges()[it].to).peekable();
            if self.unit.outgoing(segment).len().max(seen.len()) > REACH || targets.peek().is_none()
            {
                return false;
            }
            for target in targets.filter(|&it| it != below) {
                if target == above || !self.dominates(above, target) {
                    return false;
                } else if !seen.contains(&target) {
                    seen.push(target);
                }
            }
        }
        true
    }

    /// Whether the guard of `edge` comes out the same on each trip of the loop at `head`.
    fn is_invariant(&self, edge: EdgeId, head: SegmentId) -> bool {
        let Some((site, guard)) = self.guard(edge) else { return false };
        let formulas = match guard {
            Guard::Is(at, _) | Guard::IsNoneOf(at, _) => vec![Formula::Operand(*at)],
            Guard::Formula(formula, _) => vec![(**formula).clone()],
            Guard::Loop(LoopTest::Enters | LoopTest::Skips)
                if let Some(counted) = self.unit.counted_loop(site.op) =>
            {
                let bounds =
                    counted.counters.iter().flat_map(|it| [&it.lower, &it.upper, &it.step]);
                bounds.cloned().collect()
            }
            _ => return false,
        };
        let mut pending = Vec::from_iter(formulas.iter().flat_map(|it| self.uses(site, it)));
        for _ in 0..REACH {
            let Some(symbol) = pending.pop() else { return formulas.iter().all(is_determined) };
            let is_outside = self.home(symbol).is_none_or(|home| !self.dominates(head, home));
            if is_outside || self.number(symbol).is_some() {
                continue;
            }
            match self.origin(symbol) {
                Origin::Computed(site, formula) if is_determined(&formula) => {
                    pending.extend(self.uses(site, &formula))
                }
                Origin::Copied(source) => pending.push(source),
                _ => return false,
            }
        }
        false
    }

    /// What may end the counted loop at `head` early. An op or a function of which nothing is known
    /// is taken to return.
    fn early_exit(&self, head: SegmentId) -> EarlyExit {
        let unit = self.unit;
        let Some(own) = unit.loops_around(head).next() else { return EarlyExit::Others };
        let range = &unit.components()[own].range;
        let repeats = |edge: EdgeId| {
            unit.edges()[edge].to == head
                && matches!(self.guard(edge), Some((_, Guard::Loop(LoopTest::Repeats))))
        };
        // An op that may pass its body by untested, as a pad does, need not run it for every value.
        let is_test = |edge| matches!(self.guard(edge), Some((_, Guard::Loop(_))));
        if !self
            .entry_edge(head)
            .is_some_and(|it| unit.outgoing(unit.edges()[it].from).all(is_test))
        {
            return EarlyExit::Others;
        }
        let ends = |edge| matches!(self.guard(edge), Some((_, Guard::Loop(LoopTest::Ends))));
        // The region of an op that ends a trip, and tests the counters, only leads back to that test.
        let follows_test = |&edge: &EdgeId| {
            let Start::After(op) = unit.segments()[unit.edges()[edge].from].start else {
                return false;
            };
            self.edges_into(head).any(|it| repeats(it) && self.departing_op(it) == Some(op))
        };
        let segments = range.clone().map(SegmentId::new);
        let (mut exit, mut callees) = (EarlyExit::Nothing, Vec::new());
        for segment in segments.filter(|&it| self.known.reaches(self.id, it)) {
            let leaves = |edge| !range.contains(&unit.edges()[edge].to.index());
            let is_latch = match unit.segments()[segment].start {
                Start::Within(_) => unit.incoming(segment).iter().all(follows_test),
                _ => {
                    unit.outgoing(segment).any(repeats)
                        && unit.outgoing(segment).filter(|&it| leaves(it)).all(ends)
                }
            };
            if self.edges_from(segment).any(leaves) && !is_latch || self.may_stop(self.id, segment)
            {
                let is_alone = unit.call_ending(segment).is_none() && !self.has_trap(unit, segment);
                match unit.op_ending(segment).filter(|_| is_alone) {
                    Some(op) if [EarlyExit::Nothing, EarlyExit::Only(op)].contains(&exit) => {
                        exit = EarlyExit::Only(op)
                    }
                    _ => return EarlyExit::Others,
                }
            }
            callees.extend(unit.call_ending(segment).and_then(|it| unit.calls()[it].callee.unit()));
        }
        callees.sort_unstable();
        callees.dedup();
        if self.all_return(callees) { exit } else { EarlyExit::Others }
    }

    /// Whether no assertion or trap can end a run in `functions`, or in what they call.
    fn all_return(&self, mut functions: Vec<UnitId>) -> bool {
        let mut next = 0;
        while let Some(&id) = functions.get(next) {
            next += 1;
            let unit = &self.graph[id];
            let mut reached = unit.segments().keys().filter(|&it| self.known.reaches(id, it));
            if functions.len() > REACH || reached.any(|segment| self.may_stop(id, segment)) {
                return false;
            }
            for callee in unit.calls().iter().filter_map(|call| call.callee.unit()) {
                if !functions.contains(&callee) {
                    functions.push(callee);
                }
            }
        }
        true
    }

    /// Whether an op of `segment` is there to end the run, unlike an op of which nothing is known.
    fn has_trap(&self, unit: &Unit, segment: SegmentId) -> bool {
        unit.ops(segment).iter().any(|&op| {
            let effects = self.program.effects(op);
            effects.may_not_return
                && !effects.has(Access::Write)
                && self.program.control(op) == Control::Next
        })
    }

    /// Whether `segment` holds a trap, or ends in an assertion that is open, or a call that never returns.
    fn may_stop(&self, id: UnitId, segment: SegmentId) -> bool {
        let unit = &self.graph[id];
        let mut edges = unit.outgoing(segment).map(|edge| &unit.edges()[edge].kind);
        match (edges.next(), edges.next()) {
            _ if self.has_trap(unit, segment) => true,
            (None, _) => Some(segment) != unit.exit(),
            _ if !unit.outgoing(segment).any(|edge| self.known.takes(id, edge)) => true,
            (Some(EdgeKind::Described { op, guard, .. }), None) => match guard {
                Guard::Always | Guard::Loop(_) => false,
                Guard::Is(position, truth) => {
                    let known = self.known.range_at(*op, *position).and_then(|it| it.constant());
                    known.as_ref() != Some(truth)
                }
                _ => true,
            },
            _ => false,
        }
    }
}

/// Whether the operands decide the value of `formula`.
fn is_determined(formula: &Formula) -> bool {
    match formula {
        Formula::Apply { operands, .. } => operands.iter().all(is_determined),
        _ => !matches!(formula, Formula::Within(_)),
    }
}
