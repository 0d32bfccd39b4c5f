//! A tuple of dense analyses is one analysis. An edge that any member rules out is dead for all.

use super::{Crossing, DenseBackward, DenseForward, Remark};
use crate::{Calls, Comparison, Contexts, Invocation, Program, Value, Visit};

macro_rules! product {
    ($analysis:ident, $boundary:ident, [$($other:ident)?], $members:tt) => {
        product!(@impl $analysis, $boundary, { $(product!(@each $other, $members);)? }, $members);
    };
    (@each $name:ident, ($($member:ident $index:tt),+)) => {
        fn $name(&self) -> Self::State {
            ($(self.$index.$name(),)+)
        }
    };
    (@impl $analysis:ident, $boundary:ident, { $($other:tt)* }, ($($member:ident $index:tt),+)) => {
        /// The members run as one, and each may rule out an edge. Tuples nest.
        impl<$($member: $analysis),+> $analysis for ($($member,)+) {
            type State = ($($member::State,)+);

            $($other)*
            product!(@each unknown, ($($member $index),+));
            product!(@each $boundary, ($($member $index),+));

            fn transfer(&self, visit: Visit<'_>, state: &mut Self::State) {
                $(self.$index.transfer(visit, &mut state.$index);)+
            }

            fn cross(&self, edge: &Crossing<'_>, state: &mut Self::State) {
                $(self.$index.cross(edge, &mut state.$index);)+
            }

            fn assume(&self, comparison: &Comparison<'_>, state: &mut Self::State) -> bool {
                $(self.$index.assume(comparison, &mut state.$index))&&+
            }

            fn enter(&self, call: &Invocation<'_>, caller: &Self::State) -> Self::State {
                ($(match self.$index.calls() {
                    Calls::Follow => self.$index.enter(call, &caller.$index),
                    Calls::Ignore => self.$index.$boundary(),
                },)+)
            }

            fn resume(
                &self,
                call: &Invocation<'_>,
                caller: &Self::State,
                callee: &Self::State,
            ) -> Self::State {
                ($(match self.$index.calls() {
                    Calls::Follow => self.$index.resume(call, &caller.$index, &callee.$index),
                    Calls::Ignore => {
                        let (program, mut state) = (call.program, caller.$index.clone());
                        self.$index.transfer(Visit { program, op: call.op }, &mut state);
                        state
                    }
                },)+)
            }

            fn calls(&self) -> Calls {
                let any_follows = $(self.$index.calls() == Calls::Follow)||+;
                if any_follows { Calls::Follow } else { Calls::Ignore }
            }

            fn contexts(&self) -> Contexts {
                Contexts::Shared$(.max(self.$index.contexts()))+
            }

            fn about(&self, state: &Self::State, of: Value, program: &dyn Program) -> Option<Remark> {
                let remarks = [$(self.$index.about(&state.$index, of, program)),+];
                remarks.into_iter().flatten().reduce(|first, next| Remark {
                    text: format!("{}, and {}", first.text, next.text),
                    ops: [first.ops, next.ops].concat(),
                })
            }

            fn describe(&self, state: &Self::State, program: &dyn Program) -> String {
                [$(self.$index.describe(&state.$index, program)),+].join("; ")
            }

            fn changes(
                &self,
                state: &Self::State,
                since: &Self::State,
                program: &dyn Program,
            ) -> Option<Vec<String>> {
                let own = [$(self.$index.changes(&state.$index, &since.$index, program)),+];
                own.iter().any(Option::is_some).then_some(())?;
                let mut own = own.into_iter();
                Some([$(own.next()?.unwrap_or_else(|| {
                    let has_changed = state.$index != since.$index;
                    Vec::from_iter(has_changed.then(|| self.$index.describe(&state.$index, program)))
                })),+].concat())
            }

            fn name(&self) -> &str {
                "product"
            }
        }
    };
    ($($members:tt)+) => {$(
        product!(DenseForward, entry, [], $members);
        product!(DenseBackward, exit, [nothing], $members);
    )+};
}

product!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));
