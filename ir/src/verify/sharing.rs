//! Verifying on several threads. Whichever fault they meet first, one thread then finds the first.
//!
//! Top-level ops are independent, and go to the threads in batches. Where one region holds most of
//! the module, one thread walks its scopes while the others check its ops' parts and edges.

use super::{Aspects, Surroundings, Verifier};
use crate::threads::{self, Batch, Spares};
use crate::{Module, Region, Result};

impl Verifier<'_> {
    /// Checks top-level ops, once the values of their region are in scope.
    #[inline(never)]
    pub(super) fn share_ops(&mut self, region: Region, place: Surroundings<'_>) -> Result<()> {
        let module = self.module;
        let holds_most = |batch: &Batch| 2 * batch.size > module.op_count();
        let (large, small): (Vec<_>, _) =
            batches(module, region, self.threads).into_iter().partition(holds_most);
        let in_scope: Vec<_> =
            self.in_scope.iter().map(|&value| (value, self.depths[value.index()])).collect();
        run(small, place, || {
            let mut fork = Self::new(module, Aspects::All);
            in_scope.iter().for_each(|&(value, depth)| fork.depths[value.index()] = depth);
            fork
        })?;
        large.iter().try_for_each(|batch| self.batch(batch, place))
    }

    fn batch(&mut self, batch: &Batch, place: Surroundings<'_>) -> Result<()> {
        let mut blocks = batch.blocks(self.module);
        blocks.try_for_each(|(_, mut ops)| ops.try_for_each(|op| self.op(op, place)))
    }

    /// Whether to [`share_aspects`](Self::share_aspects) of a region.
    #[inline]
    pub(super) fn is_worth_sharing(&self, region: Region, place: Surroundings<'_>) -> bool {
        self.threads > 1
            && place.depth > 1
            && 2 * self.module.region_size(region) > self.module.op_count()
    }

    #[inline(never)]
    pub(super) fn share_aspects(&mut self, region: Region, place: Surroundings<'_>) -> Result<()> {
        let (module, threads) = (self.module, std::mem::replace(&mut self.threads, 1));
        self.aspects = Aspects::Structure;
        let (structure, parts) = threads::join(
            || self.structured_region(region, place),
            || run(batches(module, region, threads), place, || Self::new(module, Aspects::Parts)),
        );
        (self.aspects, self.threads) = (Aspects::All, threads);
        structure.and(parts)
    }
}

fn batches(module: &Module, region: Region, threads: usize) -> Vec<Batch> {
    const FOR_EACH_THREAD: usize = 16;
    module.batches(region, module.op_count() / (FOR_EACH_THREAD * threads))
}

fn run<'m>(
    batches: Vec<Batch>,
    place: Surroundings<'_>,
    fork: impl Fn() -> Verifier<'m> + Sync,
) -> Result<()> {
    let spares = Spares::new();
    let outcomes = threads::map(batches, |batch| {
        let mut verifier = spares.take().unwrap_or_else(&fork);
        verifier.batch(&batch, place)?;
        spares.put(verifier);
        Ok(())
    });
    outcomes.into_iter().collect()
}
