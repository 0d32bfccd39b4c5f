//! Reading ops in the order of their definitions: what each allocates, lets out and touches.

use std::ops::Range;
use std::sync::Arc;

use regionflow_framework::control::{ControlGraph, Start, Unit, UnitId};
use regionflow_framework::{
    Access, Block, Control, Effects, MemoryEffect, Op, Place, Pointer, Program, RegionKind, Value,
};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::index::Interval;
use super::location::Extent;
use super::trace::Tracer;
use super::{Aliases, Buffer, Footprint, MemoryLocation, OperandBounds, SegmentRef, Transfer};
use crate::paged::{Paged, Sparse};

impl Aliases {
    pub(super) fn read_program(
        program: &dyn Program,
        graph: Arc<ControlGraph>,
        bounds: Option<OperandBounds<'_>>,
    ) -> Self {
        let units = 0..graph.units().len();
        let mut whole = Self::read_units(program, graph, units, bounds);
        Self::pool_variables(std::slice::from_mut(&mut whole));
        whole
    }

    pub(super) fn read_units(
        program: &dyn Program,
        graph: Arc<ControlGraph>,
        units: Range<usize>,
        bounds: Option<OperandBounds<'_>>,
    ) -> Self {
        // The first part reads them for all.
        let variables = if units.start == 0 { program.variables() } else { Vec::new() };
        // A view of a part of the program may hide some accesses.
        let variables = variables.into_iter().filter(|it| graph.position(it.op).is_some());
        let mut aliases = Self {
            graph: Arc::clone(&graph),
            units,
            values: Paged::default(),
            used_early: Vec::new(),
            addresses: Sparse::default(),
            footprints: Sparse::default(),
            sums: Default::default(),
            bounds: FxHashMap::default(),
            enclosures: Paged::default(),
            moved: FxHashMap::default(),
            apart: Default::default(),
            variables: Arc::new(variables.map(|it| (it.op, it)).collect()),
            leaked: Default::default(),
            callees: Arc::default(),
        };
        for id in aliases.units() {
            aliases.read_unit(program, id, &graph[id], bounds);
        }
        aliases
    }

    fn read_unit(
        &mut self,
        program: &dyn Program,
        id: UnitId,
        unit: &Unit,
        bounds: Option<OperandBounds<'_>>,
    ) {
        let mut enclosure_of = FxHashMap::<Block, Option<Op>>::default();
        for (segment, data) in unit.segments().iter() {
            let site = SegmentRef { unit: id, segment };
            let enclosure = match data.start {
                Start::Block(block) => enclosure_of.get(&block).copied(),
                Start::After(op) => {
                    self.site(op).and_then(|at| self.enclosures[id].get(at.segment).copied())
                }
                Start::Top | Start::Within(_) | Start::Exit => None,
            };
            let enclosure = enclosure.unwrap_or(unit.callable());
            self.enclosures[id].push(enclosure);
            for &parameter in unit.parameters(segment) {
                let definition = &mut self.values[parameter];
                (definition.home, definition.enclosure) = (Some(segment), enclosure);
                definition.is_argument = segment == Unit::ENTRY;
                definition.is_unaliased = definition.is_argument && program.is_unaliased(parameter);
            }
            for &op in unit.ops(segment) {
                self.read_op(program, op, site, bounds);
            }
            // An op with regions ends its segment.
            let Some(&last) = unit.ops(segment).last() else { continue };
            let regions = program.regions(last);
            if !regions.is_empty() {
                let ordered = data.kind == RegionKind::Ssa
                    && program.control(last).branch().is_some()
                    && !program.effects(last).concurrent;
                let inner = if ordered { enclosure } else { Some(last) };
                for &region in regions.iter() {
                    enclosure_of.extend(program.blocks(region).iter().map(|&block| (block, inner)));
                }
            }
        }
    }

    /// Reads `op` again, after its operands were replaced by equal values. No further global gets
    /// out by that: a pointer that was loaded had been stored.
    pub(crate) fn refresh(&mut self, program: &dyn Program, op: Op) {
        if let Some(site) = self.site(op) {
            self.read_op(program, op, site, None);
        }
    }

    /// Records that `load` gives `value`. What is computed from it needs a [`refresh`](Self::refresh).
    pub(crate) fn equate(&mut self, program: &dyn Program, load: Op, value: Value) {
        Tracer { aliases: self, program, op: load, operands: &[] }.equate(value);
    }

    fn let_out(&mut self, buffer: Buffer) {
        match buffer {
            Buffer::Allocation(value) | Buffer::Argument(value) => {
                self.values[value].escapes = true
            }
            Buffer::Global(op) => _ = self.leaked.insert(op),
            Buffer::Unknown(_) => {}
        }
    }

    /// Reads an op that is new at `site`. Bounds that held where it stood before are dropped.
    pub(crate) fn place(&mut self, program: &dyn Program, op: Op, site: SegmentRef) {
        self.moved.insert(op, site);
        self.bounds.remove(&op);
        if !self.footprint(op).is_empty() {
            self.footprints[op] = Footprint::default();
        }
        self.read_op(program, op, site, None);
        if !self.leaked.is_empty() {
            Self::pool_variables(std::slice::from_mut(self));
        }
    }

    fn read_op(
        &mut self,
        program: &dyn Program,
        op: Op,
        site: SegmentRef,
        bounds: Option<OperandBounds<'_>>,
    ) {
        let control = program.control(op);
        if let Control::Callable(_) = control {
            return;
        }
        let effects = program.effects(op);
        let segment = self.graph[site.unit].segments()[site.segment];
        // The outermost ops only hold the program.
        let unordered = segment.kind == RegionKind::Graph && segment.start != Start::Top;
        let enclosure = self.enclosures[site.unit][site.segment];
        for &result in program.results(op).iter() {
            let definition = &mut self.values[result];
            (definition.home, definition.enclosure) = (Some(site.segment), enclosure);
            definition.escapes |= unordered;
        }
        let operands = program.operands(op);
        for (position, &operand) in operands.iter().enumerate() {
            if self.values[operand].home.is_none() {
                self.used_early.push(operand);
            }
            let buffer = self.buffer(operand);
            let is_foreign = matches!(buffer, Buffer::Allocation(made) if self.values[made].enclosure != enclosure);
            if !matches!(buffer, Buffer::Unknown(_))
                && (unordered || is_foreign || leaks(&effects, position))
            {
                self.let_out(buffer);
            }
        }
        // Its users may have been read already.
        if let (Pointer::Global(variable), true) = (&effects.pointer, unordered) {
            self.let_out(Buffer::Global(*variable));
        }
        if let Some(bounds) = bounds.filter(|_| computes_address(&effects)) {
            let interval = |position| Interval::from_bounds(&bounds(op, position)?);
            let intervals = (0..operands.len()).map(|at| interval(at).unwrap_or(Interval::FULL));
            self.bounds.insert(op, intervals.collect());
        }
        let mut tracer = Tracer { aliases: self, program, op, operands: &operands };
        tracer.define_results(&effects);
        let calls = control.call().is_some();
        if effects.memory.is_empty() && !(calls || unordered || effects.returns_twice) {
            return;
        }
        let (mut reads, mut writes) = <(SmallVec<[_; 1]>, SmallVec<[_; 1]>)>::default();
        for effect in &effects.memory {
            match effect.access {
                Access::Read => reads.push(tracer.location(&effect.place)),
                Access::Write | Access::Free => writes.push(tracer.location(&effect.place)),
                Access::Allocate => {}
            }
        }
        let touches = !(reads.is_empty() && writes.is_empty());
        let holds_code = || !program.regions(op).is_empty();
        let (mut transfer, mut only_calls) = (None, false);
        if effects.returns_twice || (unordered && (touches || calls || holds_code())) {
            (reads, writes) = (
                smallvec![MemoryLocation(Extent::Everything)],
                smallvec![MemoryLocation(Extent::Everything)],
            );
        } else if calls || (effects.observable && touches) {
            // A volatile or atomic access may be where other threads' work comes into view.
            only_calls = calls && writes.is_empty() && !effects.observable;
            for list in [&mut reads, &mut writes] {
                list.retain(|location| location.buffer().is_some());
                list.push(MemoryLocation(Extent::Escaped));
            }
        } else if touches && matches!(control, Control::Next) && !holds_code() {
            transfer = plain_transfer(&effects, program.results(op).len());
        }
        let (reads, mut locations) = (reads.len(), reads);
        locations.extend(writes);
        self.footprints[op] = Footprint { locations, reads, transfer, only_calls };
        if only_calls {
            self.narrow_to_callee(op, &operands);
        }
    }
}

fn plain_transfer(effects: &Effects, results: usize) -> Option<Transfer> {
    let [MemoryEffect { access, place: Place::Element { stored, .. } }] = effects.memory[..] else {
        return None;
    };
    match (access, results) {
        (Access::Read, 1) => Some(Transfer::Load),
        (Access::Write, 0) => Some(Transfer::Store(stored? as u32)),
        _ => None,
    }
}

/// Whether the op may let out the pointer that is its operand at `position`.
pub(crate) fn leaks(effects: &Effects, position: usize) -> bool {
    !(effects.pointer == Pointer::Inspects
        || effects.pointer.base() == Some(position)
        || effects.memory.iter().any(|effect| effect.place.operand() == Some(position)))
}

fn computes_address(effects: &Effects) -> bool {
    matches!(effects.pointer, Pointer::Offset { .. } | Pointer::Slice { .. })
        || effects.memory.iter().any(|effect| matches!(effect.place, Place::Element { .. }))
}
