//! Which values can affect what a program does.

use regionflow_framework::{Program, SparseBackward, ValueType, Visit};

/// A value is live if it reaches an effect, a condition, a loop's bound or an unknown caller.
///
/// Values that feed only each other, round a loop or through calls, are dead.
#[derive(Clone, Copy, Debug, Default)]
pub struct LiveValues;

impl SparseBackward for LiveValues {
    type Fact = bool;

    fn unused(&self, _: ValueType) -> bool {
        false
    }

    fn unknown(&self, _: ValueType) -> bool {
        true
    }

    fn transfer(&self, visit: Visit<'_>, _operand: usize, results: &[&bool]) -> bool {
        results.contains(&&true) || !visit.effects().is_removable()
    }

    fn describe(&self, live: &bool, _: &dyn Program) -> String {
        if *live { "live" } else { "dead" }.to_owned()
    }

    fn name(&self) -> &str {
        "live-values"
    }
}
