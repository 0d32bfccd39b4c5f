//! Writing the ops of a large region on several threads, a few batches at a time to bound the memory.

use super::Printer;
use crate::threads::{self, Batch};
use crate::{Op, Region};

/// About how many ops are in a batch.
const BATCH: usize = 1024;
/// How many batches each thread has, on average, between two writes.
const ROUND: usize = 8;
/// The text of an op with more inside it is not held in memory.
const LARGEST: usize = 64 * BATCH;

impl Printer<'_> {
    /// Whether a region is large, and each of its labels comes before an op.
    #[inline]
    pub(super) fn is_worth_sharing(&self, region: Region) -> bool {
        let module = self.module;
        self.threads > 1
            && module.region_size(region) >= 4 * BATCH
            && module.blocks(region).all(|block| module.first_op(block).is_some())
    }

    /// Writes the ops of a batch but for the `implicit` one, and the labels before them.
    fn batch(&mut self, batch: &Batch, implicit: Option<Op>, default_dialect: Option<&str>) {
        let module = self.module;
        for (block, ops) in batch.blocks(module) {
            if module.previous_block(block).is_some()
                && ops.clone().next() == module.first_op(block)
            {
                self.block_label(block);
            }
            self.block_ops(ops.filter(|&op| Some(op) != implicit), default_dialect);
        }
    }

    /// Writes the ops of a region but for the `implicit` one, and the labels of the blocks after the first.
    pub(super) fn share_ops(
        &mut self,
        region: Region,
        implicit: Option<Op>,
        default_dialect: Option<&str>,
    ) {
        let batches = self.module.batches(region, BATCH);
        let (memos, mut buffers) = (threads::Spares::new(), Vec::new());
        for run in batches.chunk_by(|a, b| a.size.max(b.size) <= LARGEST) {
            for round in run.chunks(ROUND * self.threads) {
                if let [only] = round {
                    self.batch(only, implicit, default_dialect);
                    continue;
                }
                let Self { module, options, names, counters, indent, ref new_names, .. } = *self;
                let jobs =
                    round.iter().map(|batch| (batch, buffers.pop().unwrap_or_default())).collect();
                let written = threads::map(jobs, |(batch, out)| {
                    let memo = memos.take().unwrap_or_default();
                    let mut printer = Printer {
                        counters,
                        indent,
                        out,
                        memo,
                        new_names: new_names.clone(),
                        ..Printer::new(module, options, names)
                    };
                    printer.batch(batch, implicit, default_dialect);
                    memos.put(printer.memo);
                    printer.out
                });
                for mut text in written {
                    self.flush();
                    std::mem::swap(&mut self.out, &mut text);
                    self.flush();
                    buffers.push(text);
                }
            }
        }
    }
}
