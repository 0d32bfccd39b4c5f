//! Both kinds of dense analysis behind one interface, so that one solver and one cursor serve them.

use super::{Crossing, DenseBackward, DenseForward, Invocation};
use crate::{Calls, Lattice, Program, Visit};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Forward,
    Backward,
}

impl Direction {
    /// Puts two things that are in the order of the program in the order in which states flow.
    pub fn order<T>(self, earlier: T, later: T) -> (T, T) {
        match self {
            Self::Forward => (earlier, later),
            Self::Backward => (later, earlier),
        }
    }
}

/// The methods are those of [`DenseForward`] and [`DenseBackward`].
pub(super) trait Directed<S: Lattice> {
    fn direction(&self) -> Direction;
    /// The state of a point to which none flows. Going forward, that point is unreachable.
    fn nothing(&self) -> Option<S>;
    /// The state that comes from unknown callers.
    fn boundary(&self) -> S;
    fn unknown(&self) -> S;
    fn transfer(&self, visit: Visit<'_>, state: &mut S);
    fn cross(&self, edge: &Crossing<'_>, state: &mut S);
    fn enter(&self, call: &Invocation<'_>, caller: &S) -> S;
    fn resume(&self, call: &Invocation<'_>, caller: &S, callee: &S) -> S;
    fn calls(&self) -> Calls;
    fn describe(&self, state: &S, program: &dyn Program) -> String;
    fn name(&self) -> &str;
}

macro_rules! directed {
    ($direction:ident, $analysis:ident, $boundary:ident, $nothing:expr) => {
        pub(super) struct $direction<A>(pub A);

        impl<A: $analysis> Directed<A::State> for $direction<A> {
            fn direction(&self) -> Direction {
                Direction::$direction
            }

            fn nothing(&self) -> Option<A::State> {
                $nothing(&self.0)
            }

            fn boundary(&self) -> A::State {
                self.0.$boundary()
            }

            fn unknown(&self) -> A::State {
                self.0.unknown()
            }

            fn transfer(&self, visit: Visit<'_>, state: &mut A::State) {
                self.0.transfer(visit, state);
            }

            fn cross(&self, edge: &Crossing<'_>, state: &mut A::State) {
                self.0.cross(edge, state);
            }

            fn enter(&self, call: &Invocation<'_>, caller: &A::State) -> A::State {
                self.0.enter(call, caller)
            }

            fn resume(
                &self,
                call: &Invocation<'_>,
                caller: &A::State,
                callee: &A::State,
            ) -> A::State {
                self.0.resume(call, caller, callee)
            }

            fn calls(&self) -> Calls {
                self.0.calls()
            }

            fn describe(&self, state: &A::State, program: &dyn Program) -> String {
                self.0.describe(state, program)
            }

            fn name(&self) -> &str {
                self.0.name()
            }
        }
    };
}

directed!(Forward, DenseForward, entry, |_| None);
directed!(Backward, DenseBackward, exit, |analysis: &A| Some(analysis.nothing()));
