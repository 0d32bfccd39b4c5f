//! The causes of sparse backward facts: which use asks for a fact, and what asks that of it.

use std::cell::OnceCell;
use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{Cause, CauseId, CauseIds, Explainer, IN_THIS_CALL, NO_PATH, RULED_OUT};
use crate::drivers::backward::{Backward, Demand};
use crate::engine::{End, InstanceId, System, View};
use crate::flow::Slot;
use crate::{Op, Program, SparseBackward, Value};

type Cell = (InstanceId, Slot);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Subject {
    Fact(Cell),
    /// One of the demands on a slot.
    Demand(Cell, Demand),
    Said(&'static str, Option<Op>),
}

pub(crate) struct BackwardCauses<'s, A: SparseBackward> {
    view: View<'s, Backward<'s, A>>,
    ids: CauseIds<Subject>,
    /// For each fact that one demand accounts for, the one that is fewest steps from a use that asks
    /// unprompted, and that step. So no explanation goes round in a circle.
    witnesses: OnceCell<FxHashMap<Cell, (Demand, Option<Cell>)>>,
}

impl<'s, A: SparseBackward> BackwardCauses<'s, A> {
    pub fn new(view: View<'s, Backward<'s, A>>) -> Self {
        Self { view, ids: CauseIds::default(), witnesses: OnceCell::new() }
    }

    fn demands(&self, (id, slot): Cell) -> impl Iterator<Item = Demand> + use<'s, A> {
        self.view.frame(id).system.rules_of(slot).copied()
    }

    fn is_unused(&self, (id, slot): Cell) -> bool {
        let frame = self.view.frame(id);
        frame.fact(slot).is_none_or(|fact| *fact == frame.unused(slot))
    }

    /// The facts that `demand` is computed from.
    fn sources(&self, (id, _): Cell, demand: Demand) -> Vec<Cell> {
        let frame = self.view.frame(id);
        match demand {
            Demand::Operand(op, _) => {
                Vec::from_iter(
                    frame.program.results(op).iter().filter_map(|&it| {
                        Some((id, frame.rules.uses.slot(frame.instance.unit, it)?))
                    }),
                )
            }
            Demand::Forwarded(_, target) => vec![(id, target)],
            Demand::Argument { call, position } => {
                Vec::from_iter(frame.returns(call).map(|(callee, _)| {
                    (callee, self.view.frame(callee).system.boundary(End::Exit)[position as usize])
                }))
            }
            Demand::Result(_) if frame.instance.is_open => Vec::new(),
            Demand::Result(position) => {
                Vec::from_iter(frame.instance.callers.iter().map(|&(id, call)| {
                    (id, self.view.frame(id).system.sent(call)[position as usize])
                }))
            }
            Demand::Steers(..) | Demand::Escapes(_) => Vec::new(),
        }
    }

    /// The sources without which `demand` would ask less.
    fn prompts(&self, cell: Cell, demand: Demand) -> Vec<Cell> {
        let mut sources = self.sources(cell, demand);
        let frame = self.view.frame(cell.0);
        if let Demand::Operand(op, position) = demand {
            let unused: Vec<_> = sources.iter().map(|source| frame.unused(source.1)).collect();
            let visit = crate::Visit { program: frame.program, op };
            let alone =
                frame.rules.analysis.transfer(visit, position as usize, &Vec::from_iter(&unused));
            if Some(alone) == frame.asked(cell.1, demand) {
                return Vec::new();
            }
        }
        sources.retain(|&source| !self.is_unused(source));
        sources
    }

    fn find_witnesses(&self) -> FxHashMap<Cell, (Demand, Option<Cell>)> {
        let (mut pending, mut waiting) = (VecDeque::new(), FxHashMap::<Cell, Vec<_>>::default());
        for id in self.view.solved.instances() {
            let frame = self.view.frame(id);
            for cell in (0..frame.system.slot_count())
                .map(|slot| (id, Slot::new(slot)))
                .filter(|&it| !self.is_unused(it))
            {
                let suffices =
                    |&demand: &Demand| frame.asked(cell.1, demand).as_ref() == frame.fact(cell.1);
                for demand in self.demands(cell).filter(suffices) {
                    let prompts = self.prompts(cell, demand);
                    pending.extend(prompts.is_empty().then_some((cell, demand, None)));
                    prompts
                        .into_iter()
                        .for_each(|it| waiting.entry(it).or_default().push((cell, demand)));
                }
            }
        }
        let mut witnesses = FxHashMap::default();
        while let Some((cell, demand, prompt)) = pending.pop_front() {
            witnesses.entry(cell).or_insert((demand, prompt));
            let next = waiting.remove(&cell).into_iter().flatten();
            pending.extend(next.map(|(reader, demand)| (reader, demand, Some(cell))));
        }
        witnesses
    }

    fn name(&self, (id, slot): Cell) -> String {
        let frame = self.view.frame(id);
        match frame.definition(slot).value {
            Some(value) => frame.program.value_name(value),
            None => format!("the result of {}", frame.function_name()),
        }
    }

    /// What a use does with a value, and its op.
    fn words(&self, cell: Cell, demand: Demand) -> (String, Option<Op>) {
        let frame = self.view.frame(cell.0);
        let (op, verb) = match demand {
            Demand::Operand(op, _) => (op, "reads it".into()),
            Demand::Steers(op, _) => (op, "is steered by it".into()),
            Demand::Forwarded(op, to) => {
                (op, format!("passes it on as {}", self.name((cell.0, to))))
            }
            Demand::Argument { call, .. } => {
                (frame.unit.calls()[call as usize].op, "passes it to its callee".into())
            }
            Demand::Escapes(op) => (op, "lets it out of the solver's sight".into()),
            Demand::Result(_) => {
                let is_open = frame.instance.is_open;
                let callers = if is_open { "unknown callers get it" } else { "its calls get it" };
                return (callers.into(), frame.unit.callable());
            }
        };
        (format!("{} {verb}", frame.program.op_name(op)), Some(op))
    }

    fn of_fact(&self, cell @ (id, slot): Cell) -> Cause {
        let frame = self.view.frame(id);
        let (fact, overall) = (frame.fact(slot), self.view.overall(frame.instance.unit).fact(slot));
        let scope = if fact == overall { "" } else { IN_THIS_CALL };
        let said = |reason: &str| {
            format!("{scope}{} is {}: {reason}", self.name(cell), frame.describe(fact))
        };
        let (defined, count) = (frame.definition(slot).op, self.demands(cell).count());
        if frame.state.failure.is_some() {
            let reason = format!("the solver ran out of steps in {}", frame.function_name());
            return self.ids.cause(said(&reason), defined, []);
        }
        let (demand, sources) =
            match self.witnesses.get_or_init(|| self.find_witnesses()).get(&cell) {
                Some(&(demand, prompt)) => (demand, Vec::from_iter(prompt)),
                None if count == 0 => {
                    return self.ids.cause(said("no code that can run uses it"), defined, []);
                }
                None if count > 1 => {
                    let uses = self.demands(cell).map(|demand| Subject::Demand(cell, demand));
                    return self.ids.cause(said(&format!("it has {count} uses")), defined, uses);
                }
                None => self
                    .demands(cell)
                    .next()
                    .map(|it| (it, self.sources(cell, it)))
                    .expect("it has one"),
            };
        let (words, op) = self.words(cell, demand);
        let only = if self.is_unused(cell) { ", and nothing else uses it" } else { "" };
        self.ids.cause(said(&(words + only)), op, sources.into_iter().map(Subject::Fact))
    }
}

impl<A: SparseBackward> Explainer for BackwardCauses<'_, A> {
    fn program(&self) -> &dyn Program {
        self.view.program
    }

    fn why_value(&self, value: Value) -> CauseId {
        self.ids.id(match self.view.rules.uses.homes.get(value).copied().flatten() {
            Some((unit, slot)) => Subject::Fact((self.view.solved.overall(unit), slot)),
            None => Subject::Said("it is unreachable: no run defines it", None),
        })
    }

    fn why_reached(&self, op: Op) -> CauseId {
        let text = match self.view.graph.position(op) {
            None => NO_PATH,
            Some(_) if self.view.rules.extent.reachability.reaches_op(op) => "control may reach it",
            Some(_) => RULED_OUT,
        };
        self.ids.id(Subject::Said(text, Some(op)))
    }

    fn cause(&self, id: CauseId) -> Cause {
        match self.ids.question(id) {
            Subject::Fact(cell) => self.of_fact(cell),
            Subject::Demand(cell, demand) => {
                let (frame, (words, op)) = (self.view.frame(cell.0), self.words(cell, demand));
                let text = format!(
                    "{words}, which makes it {}",
                    frame.describe(frame.asked(cell.1, demand).as_ref())
                );
                self.ids.cause(text, op, self.sources(cell, demand).into_iter().map(Subject::Fact))
            }
            Subject::Said(text, op) => self.ids.cause(text, op, []),
        }
    }
}
