//! Facts through memory: a load shares the slot of what was stored, and a place that differs from
//! one path to another gets a merge.
//!
//! ```text
//! store %zero, %p
//! scf.if %c { store %one, %p }      ⇒      s4 = merge [edge1: s1], [edge2: s2]      %v is [0, 1]
//! %v = load %p
//! ```

use std::any::Any;
use std::sync::Arc;

use regionflow_framework::control::{EdgeId, EdgeKind};
use regionflow_framework::flow::{Evidence, Note, Slot};
use regionflow_framework::lower::{Builder, Hooks, Refiner};
use regionflow_framework::{Guard, Int, IntOp, LoopTest, Meaning, Op, Solver, ValueType};
use rustc_hash::FxHashMap;

use crate::contents::{Contents, Gap, Held, MergeId, Source};

const fn note(reason: &'static str) -> Note {
    Note { name: "the content of memory", reason }
}

const MERGED: Note = note("it depends on the path");
const READS_STORE: Note = note("it reads what {op} wrote");
const READS_PART: Note = note("it reads a part of what {op} wrote");
const PART: Note = Note { name: "the part", reason: "some bits of {0}" };
const READS_AGAIN: Note =
    note("an earlier load read the same place, and nothing has written it since");
const STORED: Note = note("{op} writes it");
const IN_GLOBAL: Note = note("all that the global ever holds bounds it");

/// The refiner that gives a load the facts of the stores that reach it, by the program's
/// [`Contents`]. Name it before the others, so that trip counts see what it carries round a loop.
#[derive(Default)]
pub struct Memory {
    contents: Option<Arc<Contents>>,
    slots: FxHashMap<MergeId, Slot>,
    /// What forward edges have brought to the merges that the walk has yet to reach.
    arrived: FxHashMap<MergeId, Vec<(EdgeId, Held, Option<Slot>)>>,
}

impl Refiner for Memory {
    fn hooks(&self) -> Hooks {
        Hooks::ENTER | Hooks::RESULT | Hooks::LEAVE | Hooks::PASS
    }

    fn prepare(&self, solver: &Solver<'_>) -> Option<Arc<dyn Any + Send + Sync>> {
        Some(Arc::new(Contents::new(solver)))
    }

    fn enter(&mut self, b: &mut Builder<'_>) {
        let (program, unit) = (b.program(), b.unit_id());
        if self.contents.is_none() {
            self.contents = b.shared::<Contents>().filter(|contents| contents.covers(unit));
        }
        let Some(contents) = &self.contents else { return b.dismiss() };
        for id in contents.merges(unit, b.point().segment) {
            let ty = ValueType::of(program, program.results(contents.merge(id).sample_load)[0]);
            let merge = b.because(MERGED).variable(ty);
            self.slots.insert(id, merge);
            for (edge, held, source) in self.arrived.remove(&id).unwrap_or_default() {
                feed(b, merge, edge, held, source);
            }
        }
    }

    fn result(&mut self, b: &mut Builder<'_>, op: Op, _: usize) -> Option<Slot> {
        let contents = self.contents.as_deref()?;
        let (held, global) = (contents.read_by(op), contents.global(op));
        let Some(held) = held else { return Some(b.because(IN_GLOBAL).held_by(global?)) };
        let result = b.program().results(op)[0];
        match (held.source, held.value) {
            (Source::Store(store), _) => b.explain(result, Some(store), READS_STORE),
            (Source::Part(store, ..), _) => b.explain(result, Some(store), READS_PART),
            (Source::Unknown(_), Some(_)) => b.explain(result, Some(op), READS_AGAIN),
            // A load from a constant table knows better than any store.
            _ if b.program().meaning(op, 0) != Meaning::Unknown => return None,
            _ if global.is_some() => {}
            (Source::Unknown(gap), None) => {
                let (clobber, note) = words_for(gap);
                b.explain(result, clobber.or(Some(op)), note);
            }
            (Source::Merge(_), _) => {}
        }
        let slot = self.slot(b, held, op)?;
        Some(match (held.source, global) {
            (Source::Merge(_), Some(global)) => {
                let bound = b.because(IN_GLOBAL).held_by(global);
                b.agree(slot, Evidence::Bound, bound)
            }
            _ => slot,
        })
    }

    /// Trip counts look at what a counted loop carries before its edges are lowered.
    fn leave(&mut self, b: &mut Builder<'_>) {
        for edge in b.unit().outgoing(b.point().segment) {
            if repeats(b, edge) {
                self.cross(b, edge);
            }
        }
    }

    fn pass(&mut self, b: &mut Builder<'_>, edge: EdgeId) {
        if !repeats(b, edge) {
            self.cross(b, edge);
        }
    }
}

impl Memory {
    /// The slot for what is `held` here at the place that `load` reads.
    fn slot(&self, b: &mut Builder<'_>, held: Held, load: Op) -> Option<Slot> {
        match (held.source, held.value) {
            (Source::Merge(id), _) => Some(b.read(*self.slots.get(&id)?)),
            (_, Some(value)) => Some(b.read_value(value)),
            (Source::Part(_, whole, bit), None) => {
                let ty = ValueType::of(b.program(), b.program().results(load)[0]);
                let mut whole = b.read_value(whole);
                b.because(PART);
                if bit > 0 {
                    let amount = b.constant(Int::from_u64(b.ty(whole).width()?, bit.into()));
                    whole = b.apply(IntOp::ShrU, &[whole, amount]);
                }
                Some(b.compute(IntOp::ResizeU.into(), ty, &[whole]))
            }
            (_, None) => Some(b.because(IN_GLOBAL).held_by(self.contents.as_ref()?.global(load)?)),
        }
    }

    fn cross(&mut self, b: &mut Builder<'_>, edge: EdgeId) -> Option<()> {
        let (unit, contents) = (b.unit(), self.contents.as_deref()?);
        let target = Some(unit.edges()[edge].to).filter(|&it| unit.incoming(it).len() > 1)?;
        for id in contents.merges(b.unit_id(), target) {
            let held = contents.input(unit, id, edge)?;
            let source = self.slot(b, held, contents.merge(id).sample_load);
            match self.slots.get(&id) {
                Some(&merge) => feed(b, merge, edge, held, source),
                None => self.arrived.entry(id).or_default().push((edge, held, source)),
            }
        }
        Some(())
    }
}

fn repeats(b: &Builder<'_>, edge: EdgeId) -> bool {
    let kind = &b.unit().edges()[edge].kind;
    matches!(kind, EdgeKind::Described { guard: Guard::Loop(LoopTest::Repeats), .. })
}

fn feed(b: &mut Builder<'_>, merge: Slot, edge: EdgeId, held: Held, source: Option<Slot>) {
    let reason = match (held.source, source) {
        (Source::Store(store) | Source::Part(store, ..), _) => (Some(store), STORED),
        (Source::Unknown(gap), None) => words_for(gap),
        _ => return b.feed(merge, edge, source),
    };
    b.feed_because(merge, edge, source, reason);
}

fn words_for(gap: Gap) -> (Option<Op>, Note) {
    match gap {
        Gap::Unwritten => (None, note("nothing in the function has written the place")),
        Gap::Clobbered(op) => (Some(op), note("{op} may have written the place")),
        Gap::Unfollowed => (None, note("what the place holds is not followed further back")),
    }
}
