//! What a call of each function may write, with all that the function calls in turn.

use std::sync::Arc;

use regionflow_framework::control::{CallSite, Unit, UnitId};
use regionflow_framework::handle::Table;
use regionflow_framework::{Op, Program, Value, Workers};
use smallvec::SmallVec;

use super::location::Extent;
use super::{Aliases, Buffer, Footprint, MemoryLocation};

/// A function that writes more buffers counts as writing anything.
const MOST_TARGETS: usize = 12;

/// The memory that a function may write or free, as its callers can see it.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Writes {
    Only(SmallVec<[Target; 2]>),
    Anything,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Target {
    Global(Op),
    /// What the argument at this position points into.
    Argument(u32),
}

impl Writes {
    /// Adds one target, or with `None`, all. Returns whether it was not there yet.
    fn add(&mut self, target: Option<Target>) -> bool {
        match (&mut *self, target) {
            (Self::Anything, _) => return false,
            (Self::Only(known), Some(target)) if known.contains(&target) => return false,
            (Self::Only(known), Some(target)) if known.len() < MOST_TARGETS => known.push(target),
            _ => *self = Self::Anything,
        }
        true
    }
}

impl Aliases {
    /// Works out what each function may write, and narrows the footprints of its calls to that.
    /// No edit may then give a function a write that it did not have.
    pub fn summarize_callees(&mut self, program: &dyn Program) {
        Self::summarize_parts(Workers::One(program), std::slice::from_mut(self));
    }

    /// The same for a program that was read in `parts`.
    pub(crate) fn summarize_parts(workers: Workers<'_>, parts: &mut [Self]) {
        let (program, graph) = (workers.program(), parts[0].graph.clone());
        let own = workers.map(parts, |_, (), part| {
            Vec::from_iter(part.units().map(|id| match graph.callers(id) {
                [] => Writes::Anything,
                _ => part.own_writes(id, &graph[id]),
            }))
        });
        let mut all: Table<UnitId, Writes> = own.into_iter().flatten().collect();
        let mut pending: Vec<_> = graph.units().keys().collect();
        while let Some(callee) = pending.pop() {
            let writes = all[callee].clone();
            for &call in graph.callers(callee) {
                if all[call.unit] == Writes::Anything {
                    continue;
                }
                let (site, part) = (graph.call(call), Self::covering(parts, call.unit));
                let has_grown = match part.buffers_at(site, &program.operands(site.op), &writes) {
                    Some(buffers) => buffers.into_iter().fold(false, |has_grown, buffer| {
                        part.note_write(&mut all[call.unit], call.unit, buffer) | has_grown
                    }),
                    None => all[call.unit].add(None),
                };
                pending.extend(has_grown.then_some(call.unit));
            }
        }
        let all = Arc::new(all);
        workers.for_each(parts, Self::size, |program, part| {
            part.callees = Arc::clone(&all);
            for call in part.units().flat_map(|unit| graph[unit].calls()) {
                part.narrow_to_callee(call.op, &program.operands(call.op));
            }
        });
    }

    /// What the ops of a function may write, leaving out the bodies of known callees.
    fn own_writes(&self, id: UnitId, unit: &Unit) -> Writes {
        let mut writes = Writes::Only(SmallVec::new());
        for &op in unit.segments().keys().flat_map(|segment| unit.ops(segment)) {
            let footprint = self.footprint(op);
            if footprint.only_calls && self.known_call(op).is_some() {
                continue;
            }
            for location in footprint.writes() {
                match location.buffer() {
                    Some(buffer) => _ = self.note_write(&mut writes, id, buffer),
                    None => return Writes::Anything,
                }
            }
        }
        writes
    }

    /// Adds a write to `buffer` in the function `id`, if callers can see it. Returns whether `writes` grew.
    fn note_write(&self, writes: &mut Writes, id: UnitId, buffer: Buffer) -> bool {
        let unit = &self.graph[id];
        writes.add(match buffer {
            Buffer::Global(op) => Some(Target::Global(op)),
            Buffer::Argument(value) => {
                let position = unit.parameters(Unit::ENTRY).iter().position(|&it| it == value);
                position.map(|position| Target::Argument(position as u32))
            }
            // A closure may write what the code around it allocated.
            Buffer::Allocation(value) if self.values[value].enclosure == unit.callable() => {
                return false;
            }
            Buffer::Allocation(_) | Buffer::Unknown(_) => None,
        })
    }

    fn known_call(&self, op: Op) -> Option<(&CallSite, UnitId)> {
        let at = self.graph.position(op)?;
        let unit = &self.graph[at.unit];
        let site = Some(&unit.calls()[unit.call_ending(at.segment)?]).filter(|it| it.op == op)?;
        Some((site, site.callee.unit()?))
    }

    /// The caller's buffers that `writes` stands for, unless it may be any.
    fn buffers_at(
        &self,
        site: &CallSite,
        operands: &[Value],
        writes: &Writes,
    ) -> Option<SmallVec<[Buffer; 4]>> {
        let Writes::Only(targets) = writes else { return None };
        let buffer = |target: &Target| match *target {
            Target::Global(op) => Some(Buffer::Global(op)),
            Target::Argument(position) => {
                Some(self.buffer(*operands.get(site.arguments.clone().nth(position as usize)?)?))
            }
        };
        targets.iter().map(buffer).collect()
    }

    /// Gives the call `op` the writes of its callee, if those are known.
    pub(super) fn narrow_to_callee(&mut self, op: Op, operands: &[Value]) -> Option<()> {
        (!self.callees.is_empty() && self.footprint(op).only_calls).then_some(())?;
        let (site, callee) = self.known_call(op)?;
        let buffers = self.buffers_at(site, operands, &self.callees[callee])?.into_iter();
        let Footprint { locations, reads, .. } = &mut self.footprints[op];
        locations.truncate(*reads);
        locations.extend(buffers.map(|it| MemoryLocation(Extent::Within(it))));
        Some(())
    }
}
