//! A check that facts satisfy a system, which shares nothing of the schedule or the widening.

use super::{Equations, Facts, Scope, System};
use crate::trace::function_name;
use crate::{Lattice, Violation};

impl<R> System<R> {
    /// Applies each rule once more, and names the first that would still change a fact.
    pub fn check<E: Equations<Rule = R>>(
        &self,
        equations: &E,
        scope: &Scope<'_>,
        facts: &Facts<E::Fact>,
    ) -> Result<(), Violation> {
        let mut added = Vec::new();
        for (unit, rule) in self.rules.values() {
            equations.apply(*unit, rule, facts, &mut added);
            for (cell, brought) in added.drain(..) {
                let held = facts[cell].as_ref();
                if !held.is_some_and(|held| held.covers(&brought)) {
                    let place = equations.place(self.cells[cell], cell);
                    let message = format!(
                        "at {} in {}: {} does not cover {}",
                        place.location,
                        function_name(scope.program, &scope.graph()[self.cells[cell]]),
                        equations.text(held),
                        equations.describe(&brought),
                    );
                    return Err(Violation { op: place.op, message });
                }
            }
        }
        Ok(())
    }
}
