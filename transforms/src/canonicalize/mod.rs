//! The built-in fold, the canonical patterns, and the pass that applies them.

mod arithmetic;
mod blocks;
mod branches;
mod regions;

use regionflow_analyses::Constants;
use regionflow_framework::Calls;
use regionflow_ir::define::Traits;
use regionflow_ir::{Error, Module, Op};

use crate::dce::{self, Depth};
use crate::rewrite::{Convergence, Fold, Greedy, Pattern, Patterns, Regions, Rewriter};
use crate::{PassContext, PassOptions, facts};

/// The built-in fold: constants, algebraic identities, empty scopes and assertions that hold.
///
/// It goes by the ops' descriptions, and so serves every described dialect.
pub fn fold(module: &mut Module, op: Op) -> Fold {
    let outcome = match (module.regions(op), module.results(op)) {
        ([], []) => branches::fold_assertion(module, op),
        ([], _) => arithmetic::fold(module, op),
        _ => regions::fold_empty(module, op),
    };
    outcome.unwrap_or(Fold::Unchanged)
}

impl Patterns {
    /// The patterns of `--canonicalize`.
    pub fn canonical() -> Self {
        let pattern = |name, rewrite: fn(&mut Rewriter<'_>, Op) -> Option<()>| {
            Pattern::new(name, move |rewriter, op| rewrite(rewriter, op).is_some())
        };
        let mut patterns = Self::default();
        patterns.add(
            pattern("take-only-edge", branches::take_only_edge)
                .on_defined(|def| def.jump_form().is_some()),
        );
        patterns.add(pattern("inline-single-run", regions::inline_single_run));
        patterns.add(
            pattern("forward-invariants", regions::forward_invariants)
                .on_defined(|def| def.has(Traits::VARIADIC) && !def.has(Traits::ISOLATED)),
        );
        patterns.add(pattern("combine-with-operand", arithmetic::combine_with_operand));
        patterns
    }
}

/// What the greedy driver does after each round. Returns whether anything changed.
pub(crate) fn simplify_regions(module: &mut Module, roots: &[Op]) -> bool {
    dce::remove_dead_code(module, roots, Depth::RegionOps) | blocks::simplify(module, roots)
}

/// The options of the `canonicalize` pass.
pub(crate) struct Limits {
    rounds: u32,
    regions: Regions,
}

impl Limits {
    pub fn read(options: &mut PassOptions<'_>) -> Result<Self, String> {
        let rounds = options.value("max-iterations")?.unwrap_or(Greedy::MAX_ROUNDS);
        let regions = match options.value::<String>("region-simplify")?.as_deref() {
            None | Some("normal" | "aggressive") => Regions::Simplify,
            Some("disabled") => Regions::Keep,
            Some(other) => {
                return Err(format!("'{other}' is not one of disabled, normal, aggressive"));
            }
        };
        Ok(Self { rounds, regions })
    }
}

/// Most programs settle within this many rounds.
const USUAL_ROUNDS: u32 = 4;

/// The `canonicalize` pass.
pub(crate) fn canonicalize(
    module: &mut Module,
    context: &mut PassContext<'_>,
    limits: &Limits,
) -> Result<(), Error> {
    let (patterns, roots) = (Patterns::canonical(), context.roots());
    let driver = Greedy::new(&patterns).regions(limits.regions);
    let first = limits.rounds.min(USUAL_ROUNDS);
    if driver.max_rounds(first).run(module, roots)? == Convergence::OutOfRounds
        && limits.rounds > first
    {
        // Where each branch is decided by the last, a round settles one. The solver settles them all.
        let solution =
            context.solve_across(module, Calls::Ignore, |it| it.solve_parallel(Constants));
        let substitutions = facts::known_constants(module, context, &solution);
        drop(solution);
        substitutions.apply(module, |_, _| false);
        driver.max_rounds(limits.rounds - first).run(module, roots)?;
    }
    Ok(())
}
