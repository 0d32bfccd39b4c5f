//! The driver that rewrites until nothing matches.

use std::collections::VecDeque;

use regionflow_framework::Table;
use regionflow_ir::{Attr, Error, Module, Op};

use super::pattern::Matcher;
use super::{Patterns, Rewriter};
use crate::constants::is_constant;
use crate::structure::{is_computation, ops_inside};

/// Applies patterns wherever they match, erases dead code, and shares constants.
///
/// A round takes the ops in the order of the text, and returns to those that a rewrite touches. It
/// then tidies the regions. The driver stops after a round without changes. It never runs more than
/// [`max_rounds`](Self::max_rounds), and a round never makes more than
/// [`REWRITES_PER_OP`](Self::REWRITES_PER_OP) rewrites for each op that there was at the start.
#[derive(Clone, Copy)]
#[must_use]
pub struct Greedy<'p> {
    patterns: &'p Patterns,
    max_rounds: u32,
    regions: Regions,
}

/// What [`Greedy`] does to regions after each round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Regions {
    /// It erases unreachable blocks, dead cycles and dead carried values, and merges blocks.
    Simplify,
    /// Nothing.
    Keep,
}

/// Why [`Greedy`] stopped. The module is valid either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convergence {
    /// No pattern matches any more.
    Reached,
    /// The last round that it was allowed still made changes.
    OutOfRounds,
}

impl<'p> Greedy<'p> {
    /// The default of [`max_rounds`](Self::max_rounds).
    pub const MAX_ROUNDS: u32 = 10;

    /// Bounds the rewrites of one round.
    pub const REWRITES_PER_OP: usize = 16;

    /// A driver that simplifies regions.
    pub fn new(patterns: &'p Patterns) -> Self {
        Self { patterns, max_rounds: Self::MAX_ROUNDS, regions: Regions::Simplify }
    }

    /// Sets how many rounds it may run.
    pub fn max_rounds(self, max_rounds: u32) -> Self {
        Self { max_rounds, ..self }
    }

    /// Sets what it does to regions.
    pub fn regions(self, regions: Regions) -> Self {
        Self { regions, ..self }
    }

    /// Rewrites all that is inside `roots`.
    ///
    /// # Errors
    /// If a fold breaks the contract of its [`Fold`](super::Fold). Earlier rewrites stay.
    pub fn run(&self, module: &mut Module, roots: &[Op]) -> Result<Convergence, Error> {
        let budget = Self::REWRITES_PER_OP * ops_inside(module, roots).count();
        let mut matcher = Matcher::new(self.patterns);
        for number in 1..=self.max_rounds {
            let _span = tracing::debug_span!("round", number).entered();
            let mut changed = round(&mut Rewriter::new(module), &mut matcher, roots, budget)?;
            if self.regions == Regions::Simplify {
                changed |= crate::canonicalize::simplify_regions(module, roots);
            }
            if !changed {
                return Ok(Convergence::Reached);
            }
        }
        Ok(Convergence::OutOfRounds)
    }
}

/// Where an op stands in a round.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    /// It is not inside the roots.
    Outside,
    Queued,
    Idle,
}

fn round(
    rewriter: &mut Rewriter<'_>,
    matcher: &mut Matcher<'_>,
    roots: &[Op],
    budget: usize,
) -> Result<bool, Error> {
    let mut queue: VecDeque<Op> = ops_inside(rewriter, roots).collect();
    let mut status = Table::filled(rewriter.op_count(), Status::Outside);
    queue.iter().for_each(|&op| status[op] = Status::Queued);
    let (mut rewrites, mut erased) = (0, false);
    while let Some(op) = queue.pop_front().filter(|_| rewrites < budget) {
        status[op] = Status::Idle;
        if rewriter.parent_block(op).is_none() {
            continue;
        }
        let is_unused = !rewriter.results(op).iter().any(|&result| rewriter.has_uses(result));
        if is_unused && is_computation(rewriter, op) {
            rewriter.erase_op(op);
            erased = true;
        } else if is_constant(rewriter, op) && rewriter.attributes(op) == Attr::EMPTY {
            rewriter.share_constant(op);
        }
        if !rewriter.is_erased(op) && matcher.apply(rewriter, op)?.is_some() {
            rewrites += 1;
            rewriter.touched.push(op);
        }
        while status.len() < rewriter.op_count() {
            rewriter.touched.push(status.push(Status::Idle));
        }
        for touched in rewriter.touched.drain(..) {
            if status[touched] == Status::Idle {
                status[touched] = Status::Queued;
                queue.push_back(touched);
            }
        }
    }
    Ok(erased || rewrites > 0)
}
