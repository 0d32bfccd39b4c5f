//! Sharing work among the threads of rayon's current pool, and finding stack for deep nests.
//!
//! Without the `parallel` feature there is one thread. Small inputs never touch the pool.

use std::sync::{Mutex, PoisonError};

#[cfg(feature = "parallel")]
use rayon::prelude::*;

use crate::{Block, Module, Op, Ops, Region};

/// Regions nested no deeper than this fit the stack of any thread, even without optimisation.
pub(crate) const SHALLOW: u32 = 128;

/// A module with fewer ops is not worth waking a thread for.
const WORTH_SHARING: usize = 4096;

/// The number of threads that work may be shared among.
pub(crate) fn count() -> usize {
    #[cfg(feature = "parallel")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "parallel"))]
    1
}

/// The result of `job` for each item, in order.
pub(crate) fn map<T: Send, R: Send>(items: Vec<T>, job: impl Fn(T) -> R + Send + Sync) -> Vec<R> {
    #[cfg(feature = "parallel")]
    let items = items.into_par_iter().with_max_len(1);
    #[cfg(not(feature = "parallel"))]
    let items = items.into_iter();
    items.map(job).collect()
}

/// The results of two jobs.
pub(crate) fn join<A: Send, B: Send>(
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    #[cfg(feature = "parallel")]
    return rayon::join(first, second);
    #[cfg(not(feature = "parallel"))]
    (first(), second())
}

/// Appends the result of `job` for each item.
pub(crate) fn extend<T: Sync, R: Send>(
    list: &mut Vec<R>,
    items: &[T],
    job: impl Fn(&T) -> R + Send + Sync,
) {
    #[cfg(feature = "parallel")]
    list.par_extend(items.par_iter().with_min_len(WORTH_SHARING).map(job));
    #[cfg(not(feature = "parallel"))]
    list.extend(items.iter().map(job));
}

/// Changes each item with `job`.
pub(crate) fn update<T: Send>(items: &mut [T], job: impl Fn(&mut T) + Send + Sync) {
    #[cfg(feature = "parallel")]
    items.par_iter_mut().with_min_len(WORTH_SHARING).for_each(job);
    #[cfg(not(feature = "parallel"))]
    items.iter_mut().for_each(job);
}

/// Runs `job`, which recurses over regions nested `depth` deep, on a stack that is large enough.
pub(crate) fn with_stack_for<R: Send>(depth: u32, job: impl FnOnce() -> R + Send) -> R {
    const BASE: usize = 8 << 20;
    const LEVEL: usize = 16 << 10;
    if depth <= SHALLOW {
        return job();
    }
    std::thread::scope(|scope| {
        let builder = std::thread::Builder::new().stack_size(BASE + depth as usize * LEVEL);
        let thread = builder.spawn_scoped(scope, job).expect("the system can start a thread");
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// Scratch values that are costly to make, handed on from each job to a later one.
pub(crate) struct Spares<T>(Mutex<Vec<T>>);

impl<T> Spares<T> {
    pub(crate) fn new() -> Self {
        Self(Mutex::default())
    }

    pub(crate) fn take(&self) -> Option<T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).pop()
    }

    pub(crate) fn put(&self, spare: T) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(spare);
    }
}

/// A run of the ops in a region.
pub(crate) struct Batch {
    first: Op,
    last: Op,
    /// About how many ops are inside them.
    pub(crate) size: usize,
}

impl Batch {
    /// Each block that it reaches into, with its ops there.
    pub(crate) fn blocks<'m>(&self, module: &'m Module) -> impl Iterator<Item = (Block, Ops<'m>)> {
        let [start, end] = [self.first, self.last].map(|op| module.parent_block(op));
        let next = move |&block: &Block| module.next_block(block).filter(|_| Some(block) != end);
        std::iter::successors(start, next).map(move |block| {
            let first =
                if Some(block) == start { Some(self.first) } else { module.first_op(block) };
            let last = if Some(block) == end { Some(self.last) } else { module.last_op(block) };
            (block, module.ops_between(first.zip(last)))
        })
    }
}

impl Module {
    /// The number of threads to share work among, where regions nest `depth` deep.
    pub(crate) fn threads_to_use(&self, depth: u32) -> usize {
        if self.op_count() < WORTH_SHARING || depth > SHALLOW { 1 } else { count() }
    }

    /// About how many ops are inside a region. The parser numbers ops in the order of the text, so
    /// after edits this is only a guess.
    #[inline]
    pub(crate) fn region_size(&self, region: Region) -> usize {
        let (owner, mut end) = (self.region_op(region), self.last_op_in(region));
        while let Some(inner) = end.and_then(|last| self.last_op_in(*self.regions(last).last()?)) {
            end = Some(inner);
        }
        end.map_or(0, |end| end.index().saturating_sub(owner.index()))
    }

    fn last_op_in(&self, region: Region) -> Option<Op> {
        self.last_op(self.last_block(region)?)
    }

    /// Cuts the ops of a region into runs that hold about `size` ops each.
    pub(crate) fn batches(&self, region: Region, size: usize) -> Vec<Batch> {
        const SHORT: usize = 64;
        let mut batches: Vec<Batch> = Vec::new();
        let mut add = |new: Batch| match batches.last_mut() {
            Some(open) if open.size + new.size <= size => {
                (open.last, open.size) = (new.last, open.size + new.size)
            }
            _ => batches.push(new),
        };
        for block in self.blocks(region) {
            let Some((first, last)) = self.first_op(block).zip(self.last_op(block)) else {
                continue;
            };
            // The handles tell the size of a short block, so its other ops need not be fetched.
            if let Some(span @ 1..SHORT) = last.index().checked_sub(first.index())
                && self.regions(last).is_empty()
            {
                add(Batch { first, last, size: span + 1 });
                continue;
            }
            for op in self.ops(block) {
                let before_next =
                    self.next_op(op).and_then(|next| next.index().checked_sub(op.index()));
                let inside = self.regions(op).iter().map(|&region| self.region_size(region)).max();
                let size =
                    inside.map_or(1, |inside| (inside + 1).min(before_next.unwrap_or(usize::MAX)));
                add(Batch { first: op, last: op, size });
            }
        }
        batches
    }

    /// How deeply the regions nest inside `op`.
    pub(crate) fn nesting_in(&self, op: Op) -> u32 {
        if op == self.root {
            return self.nesting();
        }
        let (mut pending, mut deepest) = (vec![(op, 1)], 0);
        while let Some((op, depth)) = pending.pop() {
            let blocks = self.regions(op).iter().flat_map(|&region| self.blocks(region));
            pending
                .extend(blocks.flat_map(|block| self.ops(block)).map(|inner| (inner, depth + 1)));
            deepest = depth.max(deepest);
        }
        deepest
    }

    /// How deeply the regions that have blocks nest, at most.
    pub(crate) fn nesting(&self) -> u32 {
        *self.nesting.get_or_init(|| self.measure_nesting())
    }

    fn measure_nesting(&self) -> u32 {
        let mut depths = vec![0; self.region_count()];
        let mut path = Vec::new();
        for first in 0..depths.len() {
            let mut next = Some(Region::new(first));
            while let Some(region) = next.filter(|region| depths[region.index()] == 0) {
                // Marking it ends the climb even if edits have put an op inside itself.
                depths[region.index()] = 1;
                path.push(region.index());
                next = self.parent_region(self.region_op(region));
            }
            let known = next.map_or(0, |region| depths[region.index()]);
            (known + 1..)
                .zip(path.drain(..).rev())
                .for_each(|(depth, region)| depths[region] = depth);
        }
        depths.into_iter().max().unwrap_or(0)
    }
}
