//! Writing the top-level ops on several threads, a few batches at a time to bound the memory.

use super::Printer;
use crate::{Op, threads};

/// About how many ops are in a batch.
const BATCH: usize = 1024;
/// How many batches each thread has, on average, between two writes.
const ROUND: usize = 8;
/// The text of an op with more inside it is not held in memory.
const LARGEST: usize = 64 * BATCH;

impl Printer<'_> {
    pub(super) fn ops_in_batches(&mut self, ops: &[Op], default_dialect: Option<&str>) {
        let batches = self.module.batches(ops, BATCH);
        let (memos, mut buffers) = (threads::Spares::new(), Vec::new());
        for run in batches.chunk_by(|a, b| a.size.max(b.size) <= LARGEST) {
            for round in run.chunks(ROUND * self.threads) {
                if let [only] = round {
                    self.block_ops(ops[only.positions.clone()].iter().copied(), default_dialect);
                    continue;
                }
                let Self { module, options, names, counters, indent, .. } = *self;
                let jobs =
                    round.iter().map(|batch| (batch, buffers.pop().unwrap_or_default())).collect();
                let written = threads::map(jobs, |(batch, out)| {
                    let memo = memos.take().unwrap_or_default();
                    let mut printer = Printer {
                        counters,
                        indent,
                        out,
                        memo,
                        ..Printer::new(module, options, names)
                    };
                    printer
                        .block_ops(ops[batch.positions.clone()].iter().copied(), default_dialect);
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
