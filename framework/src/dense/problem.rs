//! Where a dense analysis keeps its states, and how one op or edge changes a state.

use rustc_hash::FxHashMap;

use super::Crossing;
use super::direction::{Directed, Direction};
use crate::control::{EdgeId, SegmentId, Start, UnitId};
use crate::equations::{Cell, Facts, Scope};
use crate::{Control, Lattice, Op, RegionKind, Table, Visit};

/// One end of a segment.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Top,
    /// After its last op, or just before it if that is a followed call.
    Bottom,
}

pub(super) struct Problem<'p, S> {
    pub analysis: Box<dyn Directed<S> + 'p>,
    pub scope: Scope<'p>,
    pub direction: Direction,
    nothing: Option<S>,
    /// How many segments come before each function's.
    offsets: Table<UnitId, usize>,
    /// The segment that starts after each op that has one.
    pub continuations: FxHashMap<Op, SegmentId>,
    /// The points at which a region op with effects of its own has control again.
    interludes: FxHashMap<Start, Op>,
}

impl<'p, S: Lattice> Problem<'p, S> {
    pub fn new(analysis: Box<dyn Directed<S> + 'p>, scope: Scope<'p>) -> Self {
        let (mut offsets, mut total) = (Table::default(), 0);
        let (mut continuations, mut interludes) = (FxHashMap::default(), FxHashMap::default());
        let program = scope.program;
        for unit in scope.graph().units().values() {
            offsets.push(total);
            total += unit.segments().len();
            for (id, segment) in unit.segments().iter() {
                if let Start::After(op) = segment.start {
                    continuations.insert(op, id);
                }
                if let (true, Some(&op)) = (segment.suspends, unit.ops(id).last())
                    && !program.regions(op).is_empty()
                    && !(Visit { program, op }).effects().memory.is_empty()
                {
                    interludes.extend(Start::points_of(program, op).map(|start| (start, op)));
                }
            }
        }
        let (direction, nothing) = (analysis.direction(), analysis.nothing());
        Self { analysis, scope, direction, nothing, offsets, continuations, interludes }
    }

    pub fn cell(&self, unit: UnitId, segment: SegmentId, end: End) -> Cell {
        Cell::new(2 * (self.offsets[unit] + segment.index()) + end as usize)
    }

    /// The inverse of [`cell`](Self::cell).
    pub fn locate(&self, unit: UnitId, cell: Cell) -> (SegmentId, End) {
        let end = if cell.index().is_multiple_of(2) { End::Top } else { End::Bottom };
        (SegmentId::new(cell.index() / 2 - self.offsets[unit]), end)
    }

    pub fn read<'a>(&'a self, states: &'a Facts<S>, cell: Cell) -> Option<&'a S> {
        states[cell].as_ref().or(self.nothing.as_ref())
    }

    /// Passes `state` over one op of `segment`: the one that it meets after `passed` others.
    pub fn pass_op(&self, id: UnitId, segment: SegmentId, passed: usize, state: &mut S) {
        let (program, unit) = (self.scope.program, &self.scope.graph()[id]);
        let ops = unit.ops(segment);
        let (index, _) = self.direction.order(passed, ops.len() - 1 - passed);
        let op = ops[index];
        let followed = index + 1 == ops.len() && self.scope.call_ending(id, segment).is_some();
        let defines_function =
            !program.regions(op).is_empty() && matches!(program.control(op), Control::Callable(_));
        match unit.segments()[segment].kind {
            _ if followed || defines_function => {}
            RegionKind::Ssa => self.analysis.transfer(Visit { program, op }, state),
            RegionKind::Graph => self.perhaps_run(op, state),
        }
    }

    pub fn pass_edge(&self, id: UnitId, edge: EdgeId, state: &mut S) {
        let unit = &self.scope.graph()[id];
        let (inputs, edge) = (unit.inputs(edge), &unit.edges()[edge]);
        let target = &unit.segments()[edge.to];
        let crossing = Crossing {
            program: self.scope.program,
            kind: &edge.kind,
            target: target.start,
            order: target.kind,
            parameters: unit.parameters(edge.to),
            inputs,
        };
        let interlude = self.interludes.get(&target.start);
        let interlude = interlude.filter(|&op| unit.ops(edge.from).last() != Some(op));
        if self.direction == Direction::Backward {
            self.analysis.cross(&crossing, state);
        }
        if let Some(&op) = interlude {
            self.perhaps_run(op, state);
        }
        if self.direction == Direction::Forward {
            self.analysis.cross(&crossing, state);
        }
    }

    fn perhaps_run(&self, op: Op, state: &mut S) {
        let mut ran = state.clone();
        self.analysis.transfer(Visit { program: self.scope.program, op }, &mut ran);
        state.join(&ran);
    }
}
