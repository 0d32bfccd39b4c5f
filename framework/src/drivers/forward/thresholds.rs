//! Which facts need widening, and the values at which it should pause.
//!
//! A bound only holds round a cycle if something on the cycle enforces it. So the thresholds of a
//! fact are found by walking back from it, to the comparisons, minima, maxima and masks on its way.

use smallvec::SmallVec;

use super::{Constraint, ForwardFrame, Site, SparseForward};
use crate::engine::Thresholds;
use crate::flow::{Evidence, FlowGraph, Kind, Node, Slot, Test};
use crate::{Flags, Int, IntOp, Meaning, Predicate, Relation, ValueType};

/// How many slots the walk visits.
const VISITS: usize = 32;
const THRESHOLDS: usize = 8;

/// A slot on the walk.
#[derive(Clone, Copy)]
struct Waypoint {
    slot: Slot,
    /// If a guard tested this value and was traced back to an operand: the visit of that operand.
    /// In `i + 5 != 70`, the threshold of `i` is 65.
    traced_to: Option<u8>,
}

struct Walk<'a, A: SparseForward> {
    frame: ForwardFrame<'a, A>,
    ty: ValueType,
    first_node: usize,
    visits: SmallVec<[Waypoint; VISITS]>,
    found: Thresholds<A::Fact>,
}

impl FlowGraph {
    /// What the pi-node `node` compares its value with. In `n > i`, that of `i` reads one of `n`
    /// that the same test has narrowed. That moves with `i`, so widening would only creep after it.
    fn limit_of(&self, node: &Node) -> Slot {
        let (tested, limit) = (self.operands(node)[0], self.operands(node)[1]);
        let mirror = &self.nodes[self.definer(limit)];
        match (mirror.kind, self.operands(mirror)) {
            (Kind::Pi(Test::Compares(_)), &[untested, other]) if other == tested => untested,
            _ => limit,
        }
    }

    /// Whether `source`, within the nodes from `first_node` on, may compute something new from `merge`.
    ///
    /// If not, as in `last = found ? i + 5 : last`, the merge stops growing when the others do. Widening
    /// it would only lose what no narrowing brings back, since the wide fact comes round unchanged.
    pub(super) fn may_feed_itself(&self, merge: Slot, source: Slot, first_node: usize) -> bool {
        // Each slot comes with whether an op changes it on its way to `source`.
        let mut visits = SmallVec::<[(Slot, bool); VISITS]>::from_slice(&[(source, false)]);
        let mut next = 0;
        while let Some(&(slot, is_changed)) = visits.get(next) {
            next += 1;
            let node = &self.nodes[self.definer(slot)];
            let operands = self.operands(node);
            let (operands, inputs, changes) = match node.kind {
                _ if slot == merge && is_changed => return true,
                _ if slot == merge || self.definer(slot).index() < first_node => continue,
                Kind::Returned(_) | Kind::Sibling => return true,
                Kind::Merge => (operands, &self.merge_inputs[slot], false),
                Kind::Pi(Test::Agrees(Evidence::EachPath)) => (operands, &[][..], false),
                Kind::Pi(_) => (&operands[..1], &[][..], false),
                Kind::GuardedSelect(_) | Kind::Int(IntOp::Select, ..) => {
                    (&operands[1..3], &[][..], false)
                }
                Kind::Int(op, ..) => (operands, &[][..], op.picks_left().is_none()),
                _ => (operands, &[][..], true),
            };
            let sources = inputs.iter().flat_map(|&input| self.operands(&self.nodes[input]));
            for (count, &operand) in operands.iter().chain(sources).enumerate() {
                if visits.len().max(count) == VISITS {
                    return true;
                }
                let visit = (operand, is_changed || changes);
                if !visits.contains(&visit) {
                    visits.push(visit);
                }
            }
        }
        false
    }
}

impl<A: SparseForward> ForwardFrame<'_, A> {
    /// The facts that bound `source` on its way from `merge`, within the nodes from `first_node` on.
    pub(super) fn thresholds_behind(
        self,
        source: Slot,
        first_node: usize,
        merge: Option<Slot>,
    ) -> Thresholds<A::Fact> {
        let mut walk = Walk {
            frame: self,
            ty: self.system.slots[source].ty,
            first_node,
            visits: SmallVec::new(),
            found: SmallVec::new(),
        };
        walk.follow(source, None);
        let mut next = 0;
        while next < walk.visits.len() && walk.found.len() < THRESHOLDS {
            if Some(walk.visits[next].slot) != merge {
                walk.visit(next);
            }
            next += 1;
        }
        walk.found
    }

    /// The facts that a function compares its `parameter` with, which may end a recursion.
    pub(super) fn thresholds_ahead(self, parameter: Slot) -> Thresholds<A::Fact> {
        let users = self.system.users[parameter].iter().take(VISITS);
        let limits = users.filter_map(|&user| {
            let node = &self.system.nodes[user];
            match (node.kind, self.system.operands(node)) {
                (Kind::Pi(Test::Compares(_)), &[tested, _]) if tested == parameter => {
                    self.fact(self.system.limit_of(node)).cloned()
                }
                _ => None,
            }
        });
        limits.take(THRESHOLDS).chain(self.halfway(parameter)).collect()
    }

    /// Half of the least and of the greatest integer. The test that ends a recursion may be calls
    /// away, and narrowing can only use it if the increments on the way there have not wrapped.
    fn halfway(self, slot: Slot) -> impl Iterator<Item = A::Fact> {
        let width = self.system.slots[slot].ty.width().into_iter();
        let ends = width.flat_map(|width| [Int::signed_min(width), Int::signed_max(width)]);
        ends.filter_map(move |end| {
            self.rules
                .analysis
                .refine(&self.unknown(slot), Constraint::Is(&end.shift_right_signed(1)))
        })
    }

    /// The threshold of a test against `limit`. That of `i <= 40` is 41, as if it were `i < 41`.
    fn first_to_fail(self, test: Predicate, limit: Slot) -> Option<A::Fact> {
        use Predicate::*;
        let fact = self.state.fact(limit)?;
        let (Sle | Ule | Sge | Uge, Some(last)) = (test, self.rules.analysis.constant(fact)) else {
            return Some(fact.clone());
        };
        let one = Int::one(last.width());
        let next = if matches!(test, Sle | Ule) { &last + &one } else { &last - &one };
        self.rules.analysis.refine(&self.unknown(limit), Constraint::Is(&next))
    }
}

impl<'a, A: SparseForward> Walk<'a, A> {
    fn node(&self, slot: Slot) -> &'a Node {
        &self.frame.system.nodes[self.frame.system.definer(slot)]
    }

    /// Whether the cycle cannot change `slot`.
    fn is_fixed(&self, slot: Slot) -> bool {
        let node = self.node(slot);
        self.frame.system.definer(slot).index() < self.first_node
            || matches!(node.kind, Kind::Compute(_)) && node.operands.range().is_empty()
    }

    fn follow(&mut self, slot: Slot, traced_to: Option<u8>) {
        let is_seen = |visit: &Waypoint| visit.slot == slot && visit.traced_to >= traced_to;
        if self.visits.len() < VISITS && !self.is_fixed(slot) && !self.visits.iter().any(is_seen) {
            self.visits.push(Waypoint { slot, traced_to });
        }
    }

    fn visit(&mut self, index: usize) {
        use IntOp::*;
        let (graph, Waypoint { slot, traced_to }) = (self.frame.system, self.visits[index]);
        let node = self.node(slot);
        let operands = graph.operands(node);
        let (followed, limits): (&[Slot], &[Slot]) = match node.kind {
            Kind::Pi(Test::Compares(predicate)) => {
                let limit = graph.limit_of(node);
                self.add(self.frame.first_to_fail(predicate, limit), index);
                // A guard on a copy reaches the original as an equality.
                (&operands[..if predicate == Predicate::Eq { 2 } else { 1 }], &[])
            }
            Kind::Pi(Test::IsNoneOf(set)) => {
                let (cases, any) = (&graph.case_sets[set.index()], self.frame.unknown(slot));
                for case in cases.first().into_iter().chain(cases.iter().skip(1).next_back()) {
                    self.add(self.frame.rules.analysis.refine(&any, Constraint::Is(case)), index);
                }
                (operands, &[])
            }
            Kind::Pi(Test::Produces(..)) => {
                self.follow(operands[1], Some(index as u8));
                (&operands[..1], &[])
            }
            // A test that only some ways have passed enforces nothing.
            Kind::Pi(Test::Agrees(Evidence::Bound | Evidence::EachPath)) => (&operands[..1], &[]),
            Kind::Pi(_) => (operands, &[]),
            _ if traced_to.is_some() => return,
            Kind::Compute(_) => (&operands[..operands.len().min(3)], &[]),
            Kind::Merge => {
                let inputs = graph.merge_inputs[slot].iter().take(VISITS);
                let sources = inputs.flat_map(|&input| graph.operands(&graph.nodes[input]));
                return sources.for_each(|&source| self.follow(source, None));
            }
            Kind::GuardedSelect(_) | Kind::Int(Select, ..) => (&operands[1..3], &operands[1..3]),
            Kind::Int(MinS | MinU | MaxS | MaxU | And | RemS | RemU | Mod, ..) => {
                (operands, operands)
            }
            Kind::Int(Add | Sub | Mul | Shl | ResizeS | ResizeU, ..) => (operands, &[]),
            _ => return,
        };
        followed.iter().for_each(|&each| self.follow(each, traced_to));
        for &limit in limits {
            if self.is_fixed(limit) {
                self.add(self.frame.fact(limit).cloned(), index);
            }
        }
    }

    /// Adds a limit found at one visit, as a limit of the value that the walk began at.
    fn add(&mut self, mut limit: Option<A::Fact>, index: usize) {
        let mut visit = self.visits[index];
        while let Some(operand) = visit.traced_to {
            visit = self.visits[usize::from(operand)];
            limit = limit.and_then(|limit| self.undo(visit.slot, &limit));
        }
        let ty = self.frame.system.slots[visit.slot].ty;
        if ty != self.ty {
            limit = limit.filter(|_| ty.width().is_some());
            limit = limit.and_then(|limit| self.resized(&limit, self.visits[0].slot, visit.slot));
        }
        self.found.extend(limit);
    }

    /// The value of an operand, whose traced pi-node is `pi`, at which its op gives `result`.
    fn undo(&self, pi: Slot, result: &A::Fact) -> Option<A::Fact> {
        let (frame, node) = (self.frame, self.node(pi));
        let Kind::Pi(Test::Produces(op, flags, position)) = node.kind else { return None };
        let Some(&other) = frame.system.operands(node).get(2) else {
            let is_resize = matches!(op, IntOp::ResizeS | IntOp::ResizeU);
            return is_resize.then(|| self.resized(result, pi, pi))?;
        };
        let (position, other) = (position.into(), Some(self.frame.state.fact(other)?));
        let constraint = Constraint::Produces { op, flags, position, other, result };
        frame.rules.analysis.refine(&frame.unknown(pi), constraint)
    }

    /// The integer `fact`, found at the slot `from`, with the width of `like`.
    fn resized(&self, fact: &A::Fact, like: Slot, from: Slot) -> Option<A::Fact> {
        let ForwardFrame { rules, program, system: graph, .. } = self.frame;
        let ty = ValueType::Int(graph.slots[like].ty.width()?);
        let meaning = &Meaning::Int(IntOp::ResizeS, Flags::empty());
        let (op, relation) = (self.node(from).op?, Relation::all());
        Some(rules.analysis.transfer(
            &Site { program, op, result: None, target: None, ty, meaning, relation },
            &[fact],
        ))
    }
}
