//! Tracing, history and diagnostics: everything that watches the solver and is off its hot path.

use tracing::span::EnteredSpan;
use tracing::{Level, debug, debug_span, trace};

use super::SparseForward;
use super::equations::{Equations, LoopId, Slot};
use super::evaluate::Context;
use super::history::{Change, Record};
use super::schedule::Run;
use crate::control::{EdgeId, EdgeKind, SegmentId, Start};
use crate::{Diagnostic, Lists, Op, Value};

const TARGET: &str = "regionflow::solver";
/// Loop spans nest no deeper than this, which bounds the cost of one event.
const SPAN_DEPTH: usize = 16;

/// Whether a subscriber wants the solver's events.
pub(super) fn is_tracing() -> bool {
    tracing::event_enabled!(target: TARGET, Level::DEBUG)
}

/// Who watches a solve.
#[derive(Clone, Copy)]
pub(super) struct Watchers {
    pub tracing: bool,
    pub history: bool,
}

pub(super) struct Observer {
    watchers: Watchers,
    values: Option<Lists<Slot, Value>>,
    /// Innermost first, so that they are left in that order and before the function's.
    loops: Vec<(LoopId, EnteredSpan)>,
    _function: EnteredSpan,
}

impl Observer {
    pub fn new<A: SparseForward>(context: Context<'_, A>, watchers: Watchers) -> Option<Box<Self>> {
        (watchers.tracing || watchers.history).then(|| {
            let function = debug_span!(target: TARGET, "function", name = context.function_name());
            Box::new(Self {
                watchers,
                values: None,
                loops: Vec::new(),
                _function: function.entered(),
            })
        })
    }

    /// Enters the spans of the loops around `segment`, and leaves all others.
    fn move_to<A: SparseForward>(&mut self, context: Context<'_, A>, segment: SegmentId) {
        let equations = context.equations;
        let around = std::iter::successors(equations.segments[segment].inner, |&each| {
            equations.loops[each].parent
        });
        let mut around: Vec<_> = around.take(SPAN_DEPTH).collect();
        let kept = self
            .loops
            .iter()
            .rev()
            .take_while(|(open, _)| around.pop_if(|outer| outer == open).is_some())
            .count();
        self.loops.drain(..self.loops.len() - kept);
        for each in around.into_iter().rev() {
            let head = context.segment_name(equations.loops[each].head);
            self.loops.insert(0, (each, debug_span!(target: TARGET, "loop", head).entered()));
        }
    }

    fn values_of(&mut self, equations: &Equations, slot: Slot) -> &[Value] {
        let values = self.values.get_or_insert_with(|| equations.values_by_slot());
        &values[equations.shown_as(slot)]
    }
}

impl<A: SparseForward> Context<'_, A> {
    pub fn function_name(&self) -> String {
        self.unit
            .callable()
            .map_or_else(|| "the top level".into(), |op| self.program.callable_name(op))
    }

    pub fn describe(&self, fact: Option<&A::Fact>) -> String {
        fact.map_or_else(|| "unreached".into(), |fact| self.analysis.describe(fact, self.program))
    }

    /// The op from which the edges of `segment` depart.
    pub fn op_ending(&self, segment: SegmentId) -> Option<Op> {
        match self.unit.segments()[segment].start {
            Start::Within(op) => Some(op),
            _ => self.unit.ops(segment).last().copied(),
        }
    }

    /// The op that first sends control to `segment`.
    pub fn op_entering(&self, segment: SegmentId) -> Option<Op> {
        self.op_ending(self.unit.edges()[*self.unit.incoming(segment).first()?].from)
    }

    /// A program point, in words that a reader can find in the source.
    pub fn segment_name(&self, segment: SegmentId) -> String {
        let program = self.program;
        let first_op = self.unit.ops(segment).first();
        match (self.unit.segments()[segment].start, self.unit.parameters(segment).first(), first_op)
        {
            (Start::Top, ..) => "the start".into(),
            (Start::Exit, ..) => "the exit".into(),
            (Start::After(op), ..) => format!("the code after {}", program.op_name(op)),
            (Start::Within(op), ..) => format!("the inside of {}", program.op_name(op)),
            (Start::Block(_), Some(&argument), _) => {
                format!("the block of {}", program.value_name(argument))
            }
            (Start::Block(_), None, Some(&op)) => match program.results(op).first() {
                Some(&result) => format!("the block of {}", program.value_name(result)),
                None => format!("the block of {}", program.op_name(op)),
            },
            (Start::Block(_), None, None) => "an empty block".into(),
        }
    }
}

impl<A: SparseForward> Run<'_, A> {
    #[cold]
    pub(super) fn observe_fact(&mut self, slot: Slot, old: Option<&A::Fact>, change: Change) {
        let (context, Some(observer)) = (self.context, &mut self.observer) else { return };
        let fact = self.state.facts[slot].as_ref();
        if observer.watchers.history {
            self.state.history.push(Record { slot, change, fact: fact.cloned() });
        }
        if !observer.watchers.tracing || observer.values_of(context.equations, slot).is_empty() {
            return;
        }
        observer.move_to(context, context.equations.nodes[context.equations.definer(slot)].segment);
        let (old, new) = (context.describe(old), context.describe(fact));
        for &value in observer.values_of(context.equations, slot) {
            trace_change(change, &context.program.value_name(value), &old, &new);
        }
    }

    #[cold]
    pub(super) fn observe_edge(&mut self, edge: EdgeId) {
        let (context, Some(observer)) = (self.context, &mut self.observer) else { return };
        let flow = &context.unit.edges()[edge];
        let (EdgeKind::Described { .. } | EdgeKind::Return(_), Some(&op)) =
            (&flow.kind, context.unit.ops(flow.from).last())
        else {
            return;
        };
        if observer.watchers.tracing {
            observer.move_to(context, flow.from);
            let (from, to) = (context.program.op_name(op), context.segment_name(flow.to));
            debug!(target: TARGET, from, to, "{}", if self.state.taken[edge] { "edge on" } else { "edge off" });
        }
    }

    /// Notes the first fact that changes after the budget is spent.
    #[cold]
    pub(super) fn report_exhaustion(&mut self, slot: Slot, old: Option<&A::Fact>) {
        if self.state.failure.is_some() {
            return;
        }
        let Context { analysis, program, equations, unit, .. } = self.context;
        let node = &equations.nodes[equations.definer(slot)];
        let op = node.op.or_else(|| self.context.op_entering(node.segment)).or(unit.callable());
        let root = equations.slots[slot].root;
        let value = [slot, root]
            .into_iter()
            .find_map(|slot| equations.definitions.iter().find(|each| each.slot == slot));
        let name =
            value.map_or_else(String::new, |each| format!(" ({})", program.value_name(each.value)));
        let diagnostic = Diagnostic {
            analysis: analysis.name().into(),
            op,
            place: format!(
                "{}{name} in {}",
                op.map_or("a merge", |op| program.op_name(op)),
                self.context.function_name()
            ),
            before: self.context.describe(old),
            after: self.context.describe(self.state.facts[slot].as_ref()),
        };
        tracing::warn!(target: TARGET, "{diagnostic}");
        self.state.failure = Some(Box::new(diagnostic));
    }
}

/// Emits the event for one changed fact.
pub(super) fn trace_change(change: Change, value: &str, old: &str, new: &str) {
    match change {
        Change::Computed => trace!(target: TARGET, value, old, new, "changed"),
        Change::Cleared => trace!(target: TARGET, value, old, new, "cleared"),
        Change::Widened => debug!(target: TARGET, value, old, new, "widened"),
        Change::Narrowed => debug!(target: TARGET, value, old, new, "narrowed"),
    }
}

/// The span around one analysis.
pub(super) fn analysis_span(name: &str) -> EnteredSpan {
    tracing::info_span!(target: TARGET, "analysis", name).entered()
}
