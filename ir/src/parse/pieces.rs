//! Reading the top-level ops on several threads.
//!
//! The text is cut at lines that look like the start of a function, and a thread reads each piece
//! into a fork of the module. A piece counts only if the one before it ends exactly where it
//! starts, and it reads without fault and shares no name with the rest. In any other case the main
//! parser goes on through that text itself, so results and errors do not depend on the threads.

use std::ops::Range;

use super::Parser;
use super::locations::Located;
use crate::{Block, Op, Result, Value, threads};

/// A piece with fewer bytes is not worth a thread.
const SMALLEST: usize = 64 << 10;

impl Parser<'_> {
    /// Takes one or more of the ops that are next in `block`, which is at the top level.
    pub(super) fn top_level_ops(&mut self, block: Block) -> Result<()> {
        let cuts = self.cuts();
        if cuts.len() < 2 {
            return self.operation(block);
        }
        let shared = self.module.context.sizes();
        let ends = cuts[1..].iter().copied().chain([self.text.len()]);
        let pieces: Vec<Range<usize>> =
            cuts.iter().zip(ends).map(|(&start, end)| start..end).collect();
        let mut forks: Vec<_> = pieces[1..].iter().map(|piece| self.fork(piece.start)).collect();

        let others = forks.iter_mut().map(|fork| (fork.module.body(), fork));
        let jobs = std::iter::once((block, &mut *self)).chain(others).zip(&pieces).collect();
        let outcomes =
            threads::map(jobs, |((block, parser), piece)| parser.ops_before(block, piece.end));
        let mut outcomes = outcomes.into_iter();
        outcomes.next().transpose()?;

        for ((fork, piece), outcome) in forks.into_iter().zip(&pieces[1..]).zip(outcomes) {
            self.ops_before(block, piece.start)?;
            if self.position == piece.start
                && outcome.is_ok()
                && self.holds_no_name()
                && fork.holds_no_name()
            {
                let shift = self.module.append_fork(fork.module, shared, block);
                let moved = |owner| match owner {
                    Located::Op(op) => Located::Op(Op::new(op.index() + shift.ops)),
                    Located::Argument(value) => {
                        Located::Argument(Value::new(value.index() + shift.values))
                    }
                };
                let deferred = fork.deferred_locations.into_iter();
                self.deferred_locations
                    .extend(deferred.map(|(owner, offset)| (moved(owner), offset)));
                self.position = fork.position;
            }
        }
        Ok(())
    }

    fn fork(&self, position: usize) -> Self {
        let parser =
            Self::new(self.text, position, self.dialects, self.module.fork(), self.region_limit);
        Self { regions_open: self.regions_open, may_fork: false, ..parser }
    }

    fn ops_before(&mut self, block: Block, end: usize) -> Result<()> {
        while self.position < end && !matches!(self.peek(), b'}' | b'^' | b'#' | b'!' | b'{') {
            self.operation(block)?;
        }
        Ok(())
    }

    fn holds_no_name(&self) -> bool {
        self.values.mark() == 0 && self.labels.mark() == 0 && self.forward_uses.is_empty()
    }

    /// Where the pieces start, the first at the next op. Nothing, unless it is time to cut.
    fn cuts(&mut self) -> Vec<usize> {
        if !self.may_fork {
            return Vec::new();
        }
        let length = self.text.len() - self.position;
        let holds_the_rest =
            self.at_keyword("module") || self.at("builtin.module") || self.at("\"builtin.module\"");
        self.may_fork = holds_the_rest;
        if holds_the_rest || length < 2 * SMALLEST {
            return Vec::new();
        }
        // Each fork copies the aliases that have been read, which a short piece would not repay.
        let count = threads::count().min(length / SMALLEST.max(self.position / 4));
        let targets = (1..count).map(|piece| self.position + piece * (length / count));
        let starts = targets.filter_map(|target| self.function_in(target..target + length / count));
        std::iter::once(self.position).chain(starts).collect()
    }

    /// The first line in `range` that starts with the name of an op like `func.func`.
    fn function_in(&self, range: Range<usize>) -> Option<usize> {
        const LONGEST: usize = 48;
        let text = &self.text.as_bytes()[range.clone()];
        memchr::memmem::find_iter(text, b".func").find_map(|found| {
            let near = found.saturating_sub(LONGEST);
            let line = &text[near + memchr::memrchr(b'\n', &text[near..found])?..found];
            let dialect = line.trim_ascii_start();
            let is_name = dialect.iter().all(|&byte| byte == b'"' || byte.is_ascii_alphanumeric());
            let ends = matches!(text.get(found + ".func".len()), Some(b' ' | b'"'));
            (is_name && ends).then(|| range.start + found - dialect.len())
        })
    }
}
