//! Records what runs of a module do, and compares the results of sparse forward analyses with that.

use regionflow_framework::{Program, Solution, SparseForward};
use regionflow_ir::{Block, Module, Op, Value};
use rustc_hash::FxHashMap;

use super::place;
use super::runs::{call_text, runs};
use crate::{Datum, Observer};

/// Checks one solution for `module` against a new [`Trace`].
pub fn check_solution<A: SparseForward>(
    module: &Module,
    solution: &Solution<'_, A>,
    contains: impl Fn(&A::Fact, &Datum) -> bool,
) -> Result<(), String> {
    Trace::record(module).check(solution, contains)
}

/// The ops that ran and the values that they saw, over several runs of one module.
///
/// A run counts up to where it stops, even if that is undefined behaviour or a lack of fuel: a
/// forward analysis knows nothing of what comes later.
pub struct Trace<'m> {
    module: &'m Module,
    /// What the runs did, in order and without most repetitions.
    events: Vec<Event>,
    /// The position of the latest event about each thing.
    latest: FxHashMap<Subject, usize>,
    calls: Vec<Call>,
    steps: u64,
}

/// The call with which a run starts.
struct Call {
    function: Op,
    arguments: Vec<Datum>,
    first_event: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Subject {
    Block(Block),
    Op(Op),
    Value(Value),
    Operand(Op, usize),
}

struct Event {
    subject: Subject,
    datum: Option<Datum>,
}

impl<'m> Trace<'m> {
    /// Calls each public function of `module` a few times, with random arguments.
    pub fn record(module: &'m Module) -> Self {
        let mut trace = Self {
            module,
            events: Vec::new(),
            latest: FxHashMap::default(),
            calls: Vec::new(),
            steps: 0,
        };
        for (function, interpreter) in runs(module) {
            let first_event = trace.events.len();
            trace.calls.push(Call { function, arguments: Vec::new(), first_event });
            let run = interpreter.observe(&mut Recorder { trace: &mut trace, has_begun: false });
            trace.steps += run.steps;
        }
        trace
    }

    /// How many ops ran.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Checks a solution for the module:
    ///
    /// - every op and block that ran is called reachable;
    /// - every value lay within its fact, and within its fact at each use;
    /// - the solution passes the fixpoint checker.
    ///
    /// `contains` says whether a fact allows a datum. It is never asked about pure poison.
    pub fn check<A: SparseForward>(
        &self,
        solution: &Solution<'_, A>,
        contains: impl Fn(&A::Fact, &Datum) -> bool,
    ) -> Result<(), String> {
        let (analysis, reachability) = (solution.analysis(), solution.reachability());
        let name = analysis.name();
        for (position, Event { subject, datum }) in self.events.iter().enumerate() {
            let (is_reached, fact) = match *subject {
                Subject::Block(block) => (reachability.reaches_block(block), None),
                Subject::Op(op) => (reachability.reaches_op(op), None),
                Subject::Value(value) => (false, solution.fact(value)),
                Subject::Operand(op, operand) => (false, solution.fact_at(op, operand)),
            };
            let complaint = match (datum, fact) {
                (None, _) if is_reached => continue,
                (Some(datum), Some(fact)) if contains(fact, datum) => continue,
                (None, _) => "runs, but is called unreachable".to_owned(),
                (Some(datum), None) => format!("is {datum}, but is called unreached"),
                (Some(datum), Some(fact)) => {
                    format!("is {datum}, but its fact is {}", analysis.describe(fact, self.module))
                }
            };
            let (subject, call) = (self.name(*subject), self.call_with(position));
            return Err(format!("{name} is unsound: in the run of {call}, {subject} {complaint}"));
        }
        solution.check().map_err(|violation| format!("{name} is at no fixpoint: {violation}"))
    }

    fn name(&self, subject: Subject) -> String {
        let module = self.module;
        match subject {
            Subject::Block(block) => {
                let first = module.first_op(block).map(|op| place(module, op));
                format!("the block of {}", first.unwrap_or_default())
            }
            Subject::Op(op) => place(module, op),
            Subject::Value(value) => Program::value_name(module, value),
            Subject::Operand(op, operand) => {
                let name = Program::value_name(module, module.operands(op)[operand]);
                format!("{name}, as operand {operand} of {},", place(module, op))
            }
        }
    }

    /// The first call of the run that has the event at this position, such as `@f(1, -2)`.
    fn call_with(&self, event: usize) -> String {
        let call = &self.calls[self.calls.partition_point(|call| call.first_event <= event) - 1];
        call_text(self.module, call.function, &call.arguments)
    }
}

/// Adds one run to a trace.
struct Recorder<'t, 'm> {
    trace: &'t mut Trace<'m>,
    /// Whether an op has run. What is defined before that is an argument of the run.
    has_begun: bool,
}

impl Recorder<'_, '_> {
    fn note(&mut self, subject: Subject, datum: Option<&Datum>) {
        let Trace { events, latest, .. } = self.trace;
        let is_poison = |element: &Datum| matches!(element, Datum::Poison(_));
        let is_new = latest.get(&subject).is_none_or(|&at| events[at].datum.as_ref() != datum);
        if is_new && !datum.is_some_and(|datum| datum.elements().iter().all(is_poison)) {
            latest.insert(subject, events.len());
            events.push(Event { subject, datum: datum.cloned() });
        }
    }
}

impl Observer for Recorder<'_, '_> {
    fn block(&mut self, block: Block) {
        self.note(Subject::Block(block), None);
    }

    fn op(&mut self, op: Op) {
        self.has_begun = true;
        self.note(Subject::Op(op), None);
    }

    fn used(&mut self, op: Op, operand: usize, datum: &Datum) {
        self.note(Subject::Operand(op, operand), Some(datum));
    }

    fn defined(&mut self, value: Value, datum: &Datum) {
        if let (false, Some(call)) = (self.has_begun, self.trace.calls.last_mut()) {
            call.arguments.push(datum.clone());
        }
        self.note(Subject::Value(value), Some(datum));
    }
}
