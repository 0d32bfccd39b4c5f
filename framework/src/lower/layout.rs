//! The last step of lowering: drop what nothing reads, put nodes in solving order, and index them.
//!
//! ```text
//! s3 = merge ...                       s2 = merge ...
//! s4 = split s3                 ⇒      s3 = partial sum ...
//! s5 = add s4, s1                      s4 = pi s2 agrees s3
//! s9 = partial sum, at the head        s5 = add s4, s1
//! tighten s3 by s9
//! ```

use std::mem::take;

use super::builder::{Draft, EdgeDraft, Tightening};
use super::{Builder, Phase};
use crate::control::{EdgeId, SegmentId, Unit};
use crate::flow::{
    FlowGraph, Kind, Loop, LoopId, Node, NodeId, Origin, SegmentNodes, Slot, SlotData, Test,
};
use crate::handle::Span;
use crate::{Lists, Table};

const PHASES: usize = Phase::Latches as usize + 1;

impl Builder<'_> {
    pub(super) fn lay_out(&mut self) -> FlowGraph {
        let unit = self.unit;
        // Inner loops come later in the list, and must end first.
        (self.point.phase, self.point.op) = (Phase::Latches, None);
        for (index, component) in unit.components().iter().enumerate().rev() {
            self.point.segment = SegmentId::new(component.range.end - 1);
            self.emit(Kind::Latch(LoopId::new(index)), Origin::Control, None, Span::default());
        }
        self.resolve_names();
        self.keep_what_is_read();
        unit.edges().keys().for_each(|edge| self.complete_gate(edge));
        let mut nodes = arranged(take(&mut self.nodes).into_values().collect(), &self.places());
        // What follows reuses the pages of the drafts, which costs far less than fresh ones.
        self.drafts.release();
        self.edges.release();

        let none = NodeId::new(0);
        let mut gates = Table::filled(unit.edges().len(), none);
        let mut calls = vec![none; unit.calls().len()];
        let mut latches = Table::filled(unit.components().len(), none);
        let mut headers = Vec::with_capacity(unit.segments().len() + 1);
        let mut inputs = Vec::with_capacity(unit.edges().len());
        // Only the slots that stay get a number, so that no fact is kept for the rest.
        let mut numbers = Table::<Slot, Option<Slot>>::filled(self.slots.len(), None);
        let mut slots = Table::from(Vec::with_capacity(nodes.len() - unit.segments().len()));
        for (id, node) in nodes.keys().zip(nodes.values_mut()) {
            match (node.kind, &mut node.out) {
                (Kind::Input(edge), _) => inputs.push((id, edge)),
                (_, Some(out)) => {
                    let draft = &self.slots[*out];
                    let number = slots.push(SlotData { ty: draft.ty, node: id, root: draft.root });
                    (numbers[*out], *out) = (Some(number), number);
                }
                (Kind::Header, _) => headers.push(id.index()),
                (Kind::Gate(edge), _) => gates[edge] = id,
                (Kind::Call(call), _) => calls[call as usize] = id,
                (Kind::Latch(each), _) => latches[each] = id,
                _ => {}
            }
        }
        headers.push(nodes.len());
        self.slots.release();

        // The operands of a node that was dropped stay in the pool, where nothing reads them.
        let number = |slot: Slot| numbers[slot].unwrap_or(Slot::new(0));
        let mut operands = take(&mut self.operands);
        operands.iter_mut().for_each(|slot| *slot = number(*slot));
        operands.shrink_to_fit();
        inputs.iter().for_each(|&(id, _)| nodes[id].out = nodes[id].out.map(number));
        slots.values_mut().iter_mut().for_each(|slot: &mut SlotData| slot.root = number(slot.root));
        self.definitions.iter_mut().for_each(|each| each.slot = number(each.slot));
        self.wrap_tests.iter_mut().for_each(|(_, slot)| *slot = number(*slot));
        self.premises.retain_mut(|(slot, _)| numbers[*slot].map(|new| *slot = new).is_some());
        self.premises.sort_by_key(|&(slot, _)| slot);
        self.counters.retain_mut(|(slot, _)| numbers[*slot].map(|new| *slot = new).is_some());
        self.counters.sort_unstable();
        self.reasons.sort_by_key(|&(value, _)| value);
        // The graphs of all functions are held at once, so spare room in them adds to the run's peak.
        self.meanings.shrink_to_fit();
        self.definitions.shrink_to_fit();

        let (segments, loops) = nest(unit, &headers, &latches);
        let uses = nodes
            .iter()
            .flat_map(|(id, node)| node.operands.of(&operands).iter().map(move |&slot| (slot, id)));
        let fed = inputs.iter().filter_map(|&(id, _)| Some((nodes[id].out?, id)));
        FlowGraph {
            users: Lists::group(slots.len(), uses),
            merge_inputs: Lists::group(slots.len(), fed),
            edge_inputs: Lists::group(gates.len(), inputs.iter().map(|&(id, edge)| (edge, id))),
            nodes,
            slots,
            operands,
            reads: take(&mut self.reads),
            meanings: take(&mut self.meanings),
            cases: take(&mut self.cases),
            case_sets: take(&mut self.case_sets),
            segments,
            gates,
            loops,
            calls,
            arguments: self.arguments,
            results: self.results,
            definitions: take(&mut self.definitions),
            notes: take(&mut self.notes),
            premises: take(&mut self.premises),
            reasons: take(&mut self.reasons),
            globals: take(&mut self.globals),
            counters: take(&mut self.counters),
            wrap_tests: take(&mut self.wrap_tests),
        }
    }

    /// Points the readers of a tightened slot at its pi-node, and those of an idle split past it.
    fn resolve_names(&mut self) {
        if self.splits.is_empty() && self.tightenings.is_empty() {
            return;
        }
        let mut names: Table<Slot, Slot> = self.slots.keys().collect();
        // What the pi-node of each tightening is opened on: the slot, or an earlier tightening of it.
        let parents = self
            .tightenings
            .iter()
            .map(|&Tightening { slot, pi, .. }| std::mem::replace(&mut names[slot], pi));
        let mut parents: Vec<_> = parents.collect();
        let mut beneath: Table<Slot, Slot> = self.slots.keys().collect();
        for &split in &self.splits {
            beneath[split] = names[self.operands(&self.node(split))[0]];
            if names[split] == split {
                names[split] = beneath[split];
            }
        }
        parents.iter_mut().for_each(|parent| *parent = beneath[*parent]);
        // What takes the place of a slot that stays, stays too.
        for &Tightening { slot, .. } in &self.tightenings {
            if self.drafts[self.draft_id(slot)].is_kept {
                self.wanted.push(slot);
            }
        }
        let defined = self.definitions.iter_mut().map(|definition| &mut definition.slot);
        let roots = self.slots.values_mut().iter_mut().map(|slot| &mut slot.root);
        self.operands.iter_mut().for_each(|slot| *slot = names[*slot]);
        self.wanted.iter_mut().for_each(|slot| *slot = names[*slot]);
        defined.chain(roots).for_each(|slot| *slot = names[*slot]);
        for (tightening, parent) in self.tightenings.iter().zip(parents) {
            let first = self.node(tightening.pi).operands.range().start;
            self.operands[first] = parent;
        }
    }

    /// Keeps each node that an op, a value or a node that stays depends on.
    fn keep_what_is_read(&mut self) {
        let mut pending = take(&mut self.wanted);
        // `pending` is popped from its end, and memory is read fastest from front to back.
        pending.reverse();
        while let Some(slot) = pending.pop() {
            self.keep(self.draft_id(slot), &mut pending);
            let mut input = self.slots[slot].last_input;
            while let Some(id) = input.filter(|&id| self.keep(id, &mut pending)) {
                input = self.drafts[id].previous_input;
            }
        }
        self.wanted = pending;
    }

    /// Keeps a node. If it was not kept before, adds what it reads to `pending` and returns true.
    #[inline]
    fn keep(&mut self, id: NodeId, pending: &mut Vec<Slot>) -> bool {
        let is_new = !std::mem::replace(&mut self.drafts[id].is_kept, true);
        if is_new {
            pending.extend_from_slice(self.nodes[id].operands.of(&self.operands));
        }
        is_new
    }

    /// Lets any pi-node that stays refute its edge, so that code which is reached reads no empty one.
    fn complete_gate(&mut self, edge: EdgeId) {
        let EdgeDraft { gate, bindings, .. } = self.edges[edge];
        let Some(gate) = gate.filter(|_| !bindings.range().is_empty()) else { return };
        let required = self.nodes[gate].operands.range().len();
        if bindings.range().len() <= required {
            return;
        }
        let mut operands = take(&mut self.operands);
        let can_be_empty = |&pi: &Slot| {
            let id = self.draft_id(pi);
            let is_tested = !matches!(self.nodes[id].kind, Kind::Pi(Test::Agrees(_)));
            self.drafts[id].is_kept && is_tested && id < gate
        };
        let all = Span::append(&mut operands, self.opened_by(edge).filter(can_be_empty));
        if all.range().len() > required {
            self.nodes[gate].operands = all;
        } else {
            operands.truncate(all.range().start);
        }
        self.operands = operands;
    }

    /// The number of each node that stays: by segment and phase, and then as they were added.
    fn places(&mut self) -> Vec<Option<NodeId>> {
        let mut moved: Vec<_> = (self.tightenings.iter())
            .map(|each| (each.anchor, self.draft_id(each.pi)))
            .filter(|&(_, pi)| self.drafts[pi].is_kept)
            .collect();
        moved.sort_unstable();
        let key = |draft: &Draft| draft.segment.index() * PHASES + draft.phase as usize;
        let mut starts = vec![0u32; self.unit.segments().len() * PHASES];
        let kept = self.drafts.values().iter().filter(|draft| draft.is_kept);
        kept.for_each(|draft| starts[key(draft)] += 1);
        let mut count = 0;
        starts.iter_mut().for_each(|start| count += std::mem::replace(start, count));
        moved.iter().for_each(|&(_, pi)| self.drafts[pi].is_kept = false);
        let drafts = self.drafts.values();
        let (mut places, mut first) = (vec![None; drafts.len()], 0);
        let mut place = |id: usize, draft: &Draft| {
            let start = &mut starts[key(draft)];
            places[id] = Some(NodeId::new(*start as usize));
            *start += 1;
        };
        let stops = moved.iter().map(|&(anchor, pi)| (anchor.index() + 1, Some(pi.index())));
        for (end, pi) in stops.chain([(drafts.len(), None)]) {
            let run = (first..).zip(&drafts[first..end]).filter(|(_, draft)| draft.is_kept);
            run.chain(pi.map(|pi| (pi, &drafts[pi]))).for_each(|(id, draft)| place(id, draft));
            first = end;
        }
        places
    }
}

/// Moves each node to its place within the same vector, which spares a large function a copy.
fn arranged(mut nodes: Vec<Node>, places: &[Option<NodeId>]) -> Table<NodeId, Node> {
    // Most move towards the front, over nodes that were dropped or have moved. The others wait.
    let (mut count, mut waiting) = (0, Vec::new());
    for (at, place) in places.iter().enumerate() {
        let Some(place) = place.map(NodeId::index) else { continue };
        count += 1;
        match place <= at {
            true => nodes[place] = nodes[at],
            false => waiting.push((place, nodes[at])),
        }
    }
    waiting.into_iter().for_each(|(place, node)| nodes[place] = node);
    nodes.truncate(count);
    nodes.shrink_to_fit();
    nodes.into()
}

/// The nodes of each segment and loop, given each segment's first node and each loop's last.
fn nest(
    unit: &Unit,
    headers: &[usize],
    latches: &Table<LoopId, NodeId>,
) -> (Table<SegmentId, SegmentNodes>, Table<LoopId, Loop>) {
    let components = unit.components();
    let loops: Table<LoopId, Loop> = (latches.iter().zip(components))
        .map(|((_, latch), component)| Loop {
            nodes: Span::new(headers[component.range.start]..latch.index() + 1),
            head: SegmentId::new(component.range.start),
            parent: component.parent.map(LoopId::new),
        })
        .collect();
    let mut open: Vec<LoopId> = Vec::new();
    let mut unopened = loops.keys().peekable();
    let segments = (0..unit.segments().len()).map(|segment| {
        while open.pop_if(|last| components[last.index()].range.end <= segment).is_some() {}
        open.extend(unopened.next_if(|&next| loops[next].head.index() == segment));
        let nodes = Span::new(headers[segment]..headers[segment + 1]);
        SegmentNodes { nodes, inner: open.last().copied() }
    });
    (segments.collect(), loops)
}
