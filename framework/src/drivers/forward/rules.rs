//! The right-hand side of each equation of a flow graph.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Constraint, Lemma, Site, SparseForward};
use crate::control::{EdgeId, EdgeKind, SegmentId, UnitId};
use crate::engine::{End, Frame, Locus, Rules, System, Thresholds};
use crate::flow::{FlowGraph, Kind, Node, NodeId, Origin, Slot, Test};
use crate::lower::Lowered;
use crate::{
    Callers, Contexts, Flags, IntOp, Lists, Meaning, Op, Predicate, Program, Relation, Table, Value,
};

pub(crate) struct Forward<A: SparseForward> {
    pub analysis: A,
    pub lowered: Arc<Lowered>,
    pub lemmas: Table<UnitId, FxHashMap<NodeId, Vec<Lemma>>>,
    /// What each global ever holds, by its op. One that is left out is unknown.
    pub globals: FxHashMap<Op, A::Fact>,
}

pub(crate) type ForwardFrame<'a, A> = Frame<'a, Forward<A>>;

impl<A: SparseForward> Rules for Forward<A> {
    type Fact = A::Fact;
    type System = FlowGraph;

    fn name(&self) -> &str {
        self.analysis.name()
    }

    fn contexts(&self) -> Contexts {
        self.analysis.contexts()
    }

    fn describe(&self, fact: &A::Fact, program: &dyn Program) -> String {
        self.analysis.describe(fact, program)
    }

    fn system(&self, unit: UnitId) -> &FlowGraph {
        &self.lowered.units[unit]
    }

    fn unknown(frame: Frame<'_, Self>, slot: Slot) -> A::Fact {
        frame.initial(slot)
    }

    #[inline]
    fn compute(frame: Frame<'_, Self>, node: NodeId) -> Option<A::Fact> {
        let fact = frame.computed(&frame.system.nodes[node]);
        if frame.lemmas(node).is_empty() { fact } else { Some(frame.by_lemmas(node, fact?)) }
    }

    #[inline]
    fn pass(frame: Frame<'_, Self>, input: NodeId) -> Option<Cow<'_, A::Fact>> {
        let node = &frame.system.nodes[input];
        let passed = frame.system.operands(node).first().and_then(|&source| frame.fact(source));
        let passed =
            passed.map(Cow::Borrowed).or_else(|| Some(Cow::Owned(frame.initial(node.out?))))?;
        Some(match frame.system.definer(node.out?) {
            merge if frame.lemmas(merge).is_empty() => passed,
            merge => Cow::Owned(frame.by_lemmas(merge, passed.into_owned())),
        })
    }

    #[inline]
    fn siblings(frame: Frame<'_, Self>, first: NodeId) -> Vec<(Slot, A::Fact)> {
        let [first, rest @ ..] = &frame.system.nodes.values()[first.index()..] else {
            return Vec::new();
        };
        let mut siblings = rest.iter().take_while(|node| node.kind == Kind::Sibling).peekable();
        if siblings.peek().is_none() {
            return Vec::new();
        }
        let operands = frame.gather(first);
        let results = siblings.filter_map(|node| {
            let (out, site) = (node.out?, (&Meaning::Unknown, Relation::all()));
            let fact = operands.as_ref().and_then(|all| frame.transfer(node, out, site, all));
            Some((out, fact.unwrap_or_else(|| frame.initial(out))))
        });
        results.collect()
    }

    #[inline]
    fn opens(frame: Frame<'_, Self>, gate: NodeId, edge: EdgeId) -> bool {
        if !frame.lemmas(gate).is_empty() {
            return false;
        }
        let gate = &frame.system.nodes[gate];
        if let EdgeKind::Return(_) = frame.unit.edges()[edge].kind
            && let Some(call) = frame.unit.call_ending(gate.segment)
        {
            let mut returning = frame.returns(call as u32).map(|(id, _)| frame.instances[id].unit);
            return frame
                .targets(call as u32)
                .is_none_or(|all| returning.any(|it| all.contains(&it)));
        }
        frame.system.operands(gate).iter().all(|&pi| frame.fact(pi).is_some())
    }

    fn enter_from_outside(frame: Frame<'_, Self>) -> Option<Vec<A::Fact>> {
        let arguments = frame.system.boundary(End::Entry).iter().map(|&slot| frame.initial(slot));
        (frame.unit.callers() == Callers::Unknown).then(|| arguments.collect())
    }

    fn callees(frame: Frame<'_, Self>, call: u32) -> SmallVec<[UnitId; 1]> {
        let site = &frame.unit.calls()[call as usize];
        frame.targets(call).filter(|_| frame.state.reaches(site.segment)).unwrap_or_default()
    }

    fn enter(frame: Frame<'_, Self>, call: u32, callee: UnitId) -> Vec<A::Fact> {
        frame.arguments(call, callee)
    }

    fn leave(frame: Frame<'_, Self>) -> Option<Vec<A::Fact>> {
        let fact = |&slot: &Slot| frame.fact(slot).cloned().unwrap_or_else(|| frame.initial(slot));
        let results = frame.system.boundary(End::Exit).iter().map(fact);
        frame.state.reaches(frame.unit.exit()?).then(|| results.collect())
    }

    fn thresholds(
        frame: Frame<'_, Self>,
        input: NodeId,
        merge: Slot,
    ) -> Option<Thresholds<A::Fact>> {
        let graph = frame.system;
        let head = graph.nodes_of(graph.nodes[graph.definer(merge)].segment).start;
        let Some(&source) = graph.operands(&graph.nodes[input]).first() else {
            return Some(Thresholds::new());
        };
        (graph.may_feed_itself(merge, source, head))
            .then(|| frame.thresholds_behind(source, head, Some(merge)))
    }

    fn summary_thresholds(
        (own, slot): (Frame<'_, Self>, Slot),
        (other, source): (Frame<'_, Self>, Slot),
    ) -> Thresholds<A::Fact> {
        let mut found = own.thresholds_ahead(slot);
        if other.system.slots[source].ty == own.system.slots[slot].ty {
            found.extend(other.thresholds_behind(source, 0, None));
        }
        found
    }

    fn values(frame: Frame<'_, Self>) -> Option<Lists<Slot, (Value, SegmentId)>> {
        let (graph, definitions) = (frame.system, frame.system.definitions.iter());
        let own = Lists::group(graph.slots.len(), definitions.map(|each| (each.slot, each)));
        let shown = graph.slots.keys().flat_map(|slot| {
            own[graph.shown_as(slot)].iter().map(move |each| (slot, (each.value, each.segment)))
        });
        Some(Lists::group(graph.slots.len(), shown))
    }

    fn locate(frame: Frame<'_, Self>, node: NodeId) -> Locus {
        Locus::at(frame.program, frame.op_of(&frame.system.nodes[node]))
    }
}

impl<'a, A: SparseForward> ForwardFrame<'a, A> {
    pub(crate) fn unknown(self, slot: Slot) -> A::Fact {
        self.rules.analysis.unknown(self.system.slots[slot].ty)
    }

    /// The fact of a node other than an input, given that its segment is reached.
    #[inline]
    fn computed(self, node: &Node) -> Option<A::Fact> {
        let out = node.out?;
        let operands = self.system.operands(node);
        let fact = |position: usize| self.fact(operands[position]);
        let known = match node.kind {
            Kind::Int(op, flags, relation) => {
                let site = (&Meaning::Int(op, flags), relation);
                match *operands {
                    [_, _] => fact(0)
                        .zip(fact(1))
                        .and_then(|(a, b)| self.transfer(node, out, site, &[a, b])),
                    _ => self.gather(node).and_then(|all| self.transfer(node, out, site, &all)),
                }
            }
            Kind::Compute(meaning) => {
                let site = (&self.system.meanings[meaning as usize], Relation::all());
                self.gather(node).and_then(|all| self.transfer(node, out, site, &all))
            }
            Kind::GuardedSelect(split) => self.chosen(node, out, split as usize),
            Kind::Pi(Test::Agrees(_)) => {
                let agreed = fact(1).and_then(|other| {
                    self.rules.analysis.refine(fact(0)?, Constraint::Compares(Predicate::Eq, other))
                });
                return agreed.or_else(|| fact(0).cloned());
            }
            Kind::Pi(test) => {
                let constraint = match test {
                    Test::Is(case) => Constraint::Is(&self.system.cases[case.index()]),
                    Test::IsNoneOf(set) => {
                        Constraint::IsNoneOf(&self.system.case_sets[set.index()])
                    }
                    Test::Compares(predicate) => Constraint::Compares(predicate, fact(1)?),
                    Test::Produces(op, flags, position) => {
                        let other = if operands.len() > 2 { Some(fact(2)?) } else { None };
                        Constraint::Produces {
                            op,
                            flags,
                            position: position.into(),
                            other,
                            result: fact(1)?,
                        }
                    }
                    Test::Agrees(_) => unreachable!("handled above"),
                };
                return self.rules.analysis.refine(fact(0)?, constraint);
            }
            Kind::Argument => Some(self.entry()?[node.ordinal()?.index()].clone()),
            Kind::Returned(_) => return self.returned(node, out),
            Kind::Global(at) => {
                self.rules.globals.get(&self.system.globals[at as usize].op).cloned()
            }
            // In a graph region, control can come to a merge without any value doing so.
            _ => None,
        };
        Some(known.unwrap_or_else(|| self.initial(out)))
    }

    /// The fact of a slot, if nothing is known of what flows into it.
    pub(super) fn initial(self, slot: Slot) -> A::Fact {
        let (graph, mut own) = (self.system, self.system.slots[slot].root);
        // A value that a refiner has tightened goes by the pi-node that does so.
        while let node @ Node { kind: Kind::Pi(_), .. } = &graph.nodes[graph.definer(own)] {
            own = graph.operands(node)[0];
        }
        let value = self.value_in(own);
        let initial = |value| self.rules.analysis.initial(self.program, value);
        value.map_or_else(|| self.unknown(slot), initial)
    }

    /// The value that the node of `slot` defines.
    fn value_in(self, slot: Slot) -> Option<Value> {
        let (graph, node) = (self.system, &self.system.nodes[self.system.definer(slot)]);
        match node.origin {
            Origin::Parameter(position) => {
                self.unit.parameters(node.segment).get(position.index()).copied()
            }
            Origin::Result(position) => {
                self.program.results(node.op?).get(position.index()).copied()
            }
            Origin::Undefined(value) | Origin::Elements(value) => Some(value),
            Origin::LoopBound(_) => {
                let found = graph.counters.binary_search_by_key(&slot, |it| it.0).ok()?;
                Some(graph.counters[found].1)
            }
            _ => None,
        }
    }

    pub(crate) fn gather(self, node: &Node) -> Option<SmallVec<[&'a A::Fact; 4]>> {
        self.system.operands(node).iter().map(|&slot| self.fact(slot)).collect()
    }

    #[inline]
    pub(crate) fn transfer(
        self,
        node: &Node,
        out: Slot,
        (meaning, relation): (&Meaning, Relation),
        operands: &[&A::Fact],
    ) -> Option<A::Fact> {
        let (ty, result) =
            (self.system.slots[out].ty, node.ordinal().map(|ordinal| ordinal.index()));
        let target = if result.is_none() { self.value_in(out) } else { None };
        let site =
            Site { program: self.program, op: node.op?, result, target, ty, meaning, relation };
        Some(self.rules.analysis.transfer(&site, operands))
    }

    /// A select, in which an arm that cannot be chosen is replaced by the other.
    fn chosen(self, node: &Node, out: Slot, split: usize) -> Option<A::Fact> {
        let (&[condition, first, second], pis) = self.system.operands(node).split_first_chunk()?;
        let arm = |arm: Slot, pis: &[Slot]| {
            self.fact(arm).filter(|_| pis.iter().all(|&pi| self.fact(pi).is_some()))
        };
        let (first, second) = (arm(first, &pis[..split]), arm(second, &pis[split..]));
        let site = (&Meaning::Int(IntOp::Select, Flags::empty()), Relation::all());
        self.transfer(
            node,
            out,
            site,
            &[self.fact(condition)?, first.or(second)?, second.or(first)?],
        )
    }
}
