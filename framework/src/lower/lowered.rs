//! The flow graphs of a whole program, kept for each set of refiners.

use std::any::Any;
use std::cell::RefCell;
use std::sync::Arc;

use super::{Builder, Refiners};
use crate::control::{ControlGraph, SegmentId, UnitId};
use crate::flow::{FlowGraph, Slot};
use crate::{Op, Solver, Table, Value};

/// The flow graphs of a whole program.
pub(crate) struct Lowered {
    pub units: Table<UnitId, FlowGraph>,
    pub shared: Shared,
    homes: Table<Value, Option<Home>>,
}

/// What the refiners of all functions share, by type.
pub(crate) struct Shared(Vec<Arc<dyn Any + Send + Sync>>);

impl Shared {
    pub fn get<T: Any + Send + Sync>(&self) -> Option<Arc<T>> {
        self.0.iter().find_map(|each| each.clone().downcast().ok())
    }
}

/// Where a value's own fact is kept.
#[derive(Clone, Copy)]
pub(crate) struct Home {
    pub unit: UnitId,
    pub segment: SegmentId,
    pub slot: Slot,
}

impl Lowered {
    #[inline]
    pub fn home(&self, value: Value) -> Option<Home> {
        *self.homes.get(value)?
    }

    /// Where the fact of an operand is kept, as `op` reads it.
    #[inline]
    pub fn read_at(&self, graph: &ControlGraph, op: Op, operand: usize) -> Option<Home> {
        let at = graph.position(op)?;
        let equations = &self.units[at.unit];
        let slot = *equations.reads[at.index as usize].of(&equations.operands).get(operand)?;
        Some(Home { unit: at.unit, segment: at.segment, slot })
    }
}

/// What a solver keeps of lowering.
pub(crate) struct Cache {
    standard: Refiners,
    kept: RefCell<Vec<(Refiners, Arc<Lowered>)>>,
}

impl Default for Cache {
    fn default() -> Self {
        Self { standard: Refiners::none(), kept: RefCell::default() }
    }
}

impl Solver<'_> {
    /// The same solver, with `refiners` for an analysis that asks for the
    /// [`standard`](Refiners::standard) ones. Without this, such an analysis gets none.
    pub fn with_standard_refiners(mut self, refiners: Refiners) -> Self {
        self.lowered.standard = refiners;
        self
    }

    /// Lowers the program with `refiners`, which the first analysis that wants them would otherwise do.
    pub fn prepare(&self, refiners: Refiners) {
        self.lowered(refiners);
    }

    pub(crate) fn lowered(&self, refiners: Refiners) -> Arc<Lowered> {
        let Cache { standard, kept } = &self.lowered;
        let refiners = refiners.resolved(standard);
        if let Some((_, found)) = kept.borrow().iter().find(|(each, _)| each.is_same_as(&refiners))
        {
            return found.clone();
        }
        let lowered = self.lower(refiners.clone(), &|_| true);
        if refiners.is_plain {
            kept.borrow_mut().push((refiners, lowered.clone()));
        }
        lowered
    }

    /// Lowers the program anew. A loop that `may_count` rejects is not taken for a counted one.
    pub(crate) fn lower(
        &self,
        refiners: Refiners,
        may_count: &(dyn Fn(Op) -> bool + Sync),
    ) -> Arc<Lowered> {
        let refiners = &refiners.resolved(&self.lowered.standard);
        let (control, shared) = (self.graph(), Shared(refiners.prepare(self)));
        let units: Vec<_> = control.units().iter().collect();
        let units = self.workers.map(&units, |program, scratch, &(id, unit)| {
            let mut builder =
                Builder::new(program, (control, id), (refiners, &shared), may_count, scratch);
            builder.walk();
            let graph = builder.lay_out();
            *scratch = builder.take_scratch();
            if cfg!(debug_assertions)
                && let Err(fault) = graph.verify(unit)
            {
                panic!("invalid flow graph: {fault}\n{}", graph.text(program, unit, &|_| None));
            }
            graph
        });
        let (units, mut homes) = (Table::<UnitId, FlowGraph>::from(units), Table::default());
        let definitions = units.values().iter().flat_map(|graph| &graph.definitions);
        homes.reserve_for(definitions.map(|each| each.value).max());
        for (unit, graph) in units.iter() {
            for each in &graph.definitions {
                homes.set(each.value, Some(Home { unit, segment: each.segment, slot: each.slot }));
            }
        }
        Arc::new(Lowered { units, shared, homes })
    }
}
