//! Which op wrote each buffer last.

use std::marker::PhantomData;
use std::sync::Arc;

use regionflow_framework::lattice::{Lifted, Set};
use regionflow_framework::{
    Access, Crossing, DenseForward, Invocation, Lattice, Op, Program, Remark, Solver, Value, Visit,
};

use super::classes::{Class, Classes};
use super::marks::{Mark, Marks, passed_buffers};

/// Finds, at each point, the ops that may have been the last to write to any part of each buffer.
/// Allocating a buffer counts as writing it.
///
/// Solve a clone with [`Solver::solve_dense_forward`], and ask [`writers`](Self::writers).
#[derive(Clone, Debug)]
pub struct LastWrite<'p>(Arc<Classes>, PhantomData<&'p ()>);

/// What wrote a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Writer {
    /// This op, or the code that it calls where the solver cannot look.
    Op(Op),
    /// Anything that ran before an unknown caller called in.
    Outside,
}

/// What may have written a buffer last.
pub type Writers = Set<Writer, 8>;

/// The state of [`LastWrite`] at one point.
#[derive(Clone, Debug, PartialEq)]
pub struct Writes(Marks<Last>);

impl Lattice for Writes {
    fn join(&mut self, other: &Self) -> bool {
        self.0.join(&other.0)
    }
}

/// The last write to one buffer. Keeping the callers' writes apart lets each call get back its own.
#[derive(Clone, Debug, Default, PartialEq)]
struct Last {
    /// The candidates since the current call began.
    own: Writers,
    /// The candidates from before it, unless the call is sure to have written the buffer.
    earlier: Lifted<Writers>,
}

impl Last {
    fn by(own: Writers) -> Self {
        match own.members() {
            Some(_) => Self { own, earlier: Lifted::Bottom },
            None => Self::unknown(),
        }
    }

    fn inherited(earlier: Writers) -> Self {
        Self { own: Writers::empty(), earlier: Lifted::Fact(earlier) }
    }

    fn writers(&self) -> Writers {
        let mut writers = self.own.clone();
        self.earlier.fact().map(|earlier| writers.join(earlier));
        writers
    }
}

impl Lattice for Last {
    fn join(&mut self, other: &Self) -> bool {
        let changed = self.own.join(&other.own) | self.earlier.join(&other.earlier);
        // With one spelling of unknown, such buffers drop out of the maps.
        if self.own.members().is_none() {
            *self = Self::unknown();
        }
        changed
    }
}

impl Mark for Last {
    fn unknown() -> Self {
        Self { own: Writers::all(), earlier: Lifted::Fact(Writers::all()) }
    }
}

impl<'p> LastWrite<'p> {
    /// The analysis for the program of `solver`.
    pub fn new(solver: &Solver<'p>) -> Self {
        Self(Arc::new(Classes::new(solver)), PhantomData)
    }

    /// What may have been the last to write the buffer that `pointer` points into.
    pub fn writers(&self, state: &Writes, pointer: Value) -> Writers {
        state.0.get(self.0.key(pointer)).writers()
    }

    /// The text of `writers`, such as `memref.store(%x, %a) or outside`.
    pub fn describe_writers(writers: &Writers, program: &dyn Program) -> String {
        let Some(writers) = writers.members() else { return "unknown".to_owned() };
        let texts = writers.iter().map(|writer| match *writer {
            Writer::Outside => "outside".to_owned(),
            Writer::Op(op) => {
                let name = |&value: &Value| program.value_name(value);
                let operands: Vec<_> = program.operands(op).iter().map(name).collect();
                let result = program.results(op).first().map(|first| name(first) + " = ");
                let op = program.op_name(op);
                format!("{}{op}({})", result.unwrap_or_default(), operands.join(", "))
            }
        });
        texts.collect::<Vec<_>>().join(" or ")
    }

    fn started(earlier: &Writers) -> Marks<Last> {
        Marks::by_class(|class| match class {
            Class::Private | Class::Escaped => Last::unknown(),
            _ => Last::inherited(earlier.clone()),
        })
    }

    /// A pointer that is defined anew may point elsewhere. One derived from another is no buffer.
    fn redefine(&self, values: &[Value], marks: &mut Marks<Last>) {
        for &value in values {
            let buffer = self.0.key(value);
            if buffer.class == Class::Untraced && buffer.number as usize == value.index() {
                marks.forget(buffer);
            }
        }
    }
}

impl DenseForward for LastWrite<'_> {
    type State = Writes;

    fn unknown(&self) -> Writes {
        Writes(Marks::unknown())
    }

    fn entry(&self) -> Writes {
        Writes(Self::started(&Writers::of(Writer::Outside)))
    }

    fn transfer(&self, visit: Visit<'_>, Writes(marks): &mut Writes) {
        let effects = visit.effects();
        if effects.returns_twice {
            *marks = Marks::unknown();
            return;
        }
        self.redefine(&visit.results(), marks);
        for touch in self.0.touches(visit, &effects) {
            if let Access::Write | Access::Allocate = touch.access {
                let last = Last::by(Writers::of(Writer::Op(visit.op)));
                marks.add(touch.buffer, &last);
                if let (Some(buffer), true) = (touch.buffer, touch.certain) {
                    marks.set(buffer, last);
                }
            }
        }
    }

    fn cross(&self, edge: &Crossing<'_>, Writes(marks): &mut Writes) {
        self.redefine(edge.parameters, marks);
    }

    fn enter(&self, call: &Invocation<'_>, Writes(before): &Writes) -> Writes {
        let mut marks = Self::started(&before.rest(Class::Untraced).writers());
        for (given, received) in passed_buffers(&self.0, call) {
            marks.set(received, Last::inherited(before.get(given).writers()));
        }
        Writes(marks)
    }

    fn resume(&self, call: &Invocation<'_>, before: &Writes, Writes(returned): &Writes) -> Writes {
        let mut marks = before.0.clone();
        marks.add_call(&self.0, call, returned);
        // The caller can reach the callee's own allocations only through untraced pointers.
        marks.add_to_class(Class::Untraced, &Last::by(returned.rest(Class::Untraced).own.clone()));
        // A call that reads memory itself may hand its callee a copy, as for a C struct by value.
        let may_copy = call.program.effects(call.op).has(Access::Read);
        for (given, received) in passed_buffers(&self.0, call) {
            if !may_copy && returned.get(received).earlier == Lifted::Bottom {
                marks.set(given, returned.get(received).clone());
            }
        }
        self.redefine(&call.program.results(call.op), &mut marks);
        Writes(marks)
    }

    fn about(&self, state: &Writes, value: Value, program: &dyn Program) -> Option<Remark> {
        let writers = self.0.is_accessed(value).then(|| self.writers(state, value))?;
        let text = format!("was last written by {}", Self::describe_writers(&writers, program));
        let ops = writers.members().into_iter().flatten().filter_map(|writer| match *writer {
            Writer::Op(op) => Some(op),
            Writer::Outside => None,
        });
        Some(Remark { text, ops: ops.collect() })
    }

    fn describe(&self, Writes(marks): &Writes, program: &dyn Program) -> String {
        let text = |last: &Last| Self::describe_writers(&last.writers(), program);
        let entries = Class::ALL.into_iter().flat_map(|class| marks.entries(class));
        let mut parts: Vec<_> =
            entries.map(|(key, last)| format!("{}: {}", key.name(program), text(last))).collect();
        parts.push(format!("others: {}", text(marks.rest(Class::Untraced))));
        format!("{{{}}}", parts.join("; "))
    }

    fn changes(
        &self,
        Writes(marks): &Writes,
        Writes(since): &Writes,
        program: &dyn Program,
    ) -> Option<Vec<String>> {
        let text = |last: &Last| Self::describe_writers(&last.writers(), program);
        let changed = marks.changes(since)?.into_iter();
        let mut parts: Vec<_> =
            changed.map(|(key, last)| format!("{}: {}", key.name(program), text(last))).collect();
        let [others, earlier] = [marks, since].map(|it| it.rest(Class::Untraced));
        parts.extend(
            (others.writers() != earlier.writers()).then(|| format!("others: {}", text(others))),
        );
        Some(parts)
    }

    fn name(&self) -> &str {
        "last-write"
    }
}
