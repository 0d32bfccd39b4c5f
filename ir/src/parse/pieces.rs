//! Reading on several threads: the top-level ops, or the blocks and ops of one large region.
//!
//! The text is cut at lines that look like the start of a function, a block or an op, and a thread
//! reads each piece into a fork of the module. A piece counts only if the one before it ends exactly
//! where it starts, and it reads without fault. In any other case the main parser goes on through
//! that text itself, so results and errors do not depend on the threads.

use std::ops::Range;

use super::Parser;
use super::splice::Joint;
use crate::{Block, Module, Result, threads};

/// A piece with fewer bytes is not worth a thread.
pub(super) const SMALLEST: usize = 64 << 10;

impl Parser<'_> {
    /// Takes one or more of the ops that are next in `block`, which is at the top level.
    pub(super) fn top_level_ops(&mut self, block: Block) -> Result<()> {
        if !self.may_cut_top_level {
            return self.operation(block);
        }
        let holds_the_rest =
            self.at_keyword("module") || self.at("builtin.module") || self.at("\"builtin.module\"");
        self.may_cut_top_level = holds_the_rest;
        if holds_the_rest {
            return self.operation(block);
        }
        let pieces = self.pieces(self.text.len(), |range| self.function_in(range));
        match pieces.len() {
            ..2 => self.operation(block),
            _ => self.read_pieces(block, &pieces, Joint::BetweenFunctions).map(drop),
        }
    }

    /// Takes one or more of the ops and blocks that are next in a region of which much has been
    /// read, from `block` on. Gives the block that is then being read.
    #[cold]
    pub(super) fn long_region_ops(&mut self, block: Block) -> Result<Block> {
        let length = self.text.len();
        let end = self.function_in(self.position..length).unwrap_or(length);
        // Where the text is shared more evenly among functions, the other threads are busy with those.
        if end - self.position > (length - self.start) / 3 {
            self.cut_regions_from = usize::MAX;
            let pieces = self.pieces(end, |range| self.block_or_op_in(range));
            if pieces.len() > 1 {
                self.values.reserve(self.lines_in(pieces[0].clone()));
                return self.read_pieces(block, &pieces, Joint::InRegion);
            }
        }
        self.cut_regions_from = self.cut_regions_from.max(end);
        self.operation(block).map(|()| block)
    }

    fn read_pieces(
        &mut self,
        mut block: Block,
        pieces: &[Range<usize>],
        joint: Joint,
    ) -> Result<Block> {
        let Self { text, dialects, default_dialect, regions_open, region_limit, .. } = *self;
        let original = self.module.fork();
        // Each thread makes its own fork: an allocator locks to grow what another thread allocated.
        let read_fork = |piece: &Range<usize>| {
            let mut fork = Self {
                default_dialect,
                regions_open,
                inner_names: (joint == Joint::InRegion).then(Vec::new),
                ..Self::new(text, piece.start, dialects, Module::fork(&original), region_limit)
            };
            fork.reserve_for(piece.clone());
            if joint == Joint::InRegion {
                fork.values.reserve(fork.lines_in(piece.clone()));
            }
            fork.read_before(fork.module.body(), piece.end, joint).ok().map(|_| fork)
        };
        let (first, forks) = threads::join(
            || self.read_before(block, pieces[0].end, joint),
            || threads::map(pieces[1..].iter().collect(), read_fork),
        );
        block = first?;
        for (fork, piece) in forks.into_iter().zip(&pieces[1..]) {
            block = self.read_before(block, piece.start, joint)?;
            if let Some(fork) = fork.filter(|_| self.position == piece.start) {
                block = self.splice(fork, original.context.sizes(), block, joint)?;
            }
        }
        Ok(block)
    }

    /// Reads on from `block` up to `end`, or to what is no part of a piece. Gives the last block.
    fn read_before(&mut self, mut block: Block, end: usize, joint: Joint) -> Result<Block> {
        while self.position < end {
            match (self.peek(), self.module.block_region(block)) {
                (b'^', Some(region)) if joint == Joint::InRegion => {
                    block = self.block_header(region)?
                }
                (b'}' | b'^' | b'#' | b'!' | b'{', _) => break,
                _ => self.operation(block)?,
            }
        }
        Ok(block)
    }

    /// Cuts the text from here to `end`, at the first place that `find` gives in each share of it.
    fn pieces(
        &self,
        end: usize,
        find: impl Fn(Range<usize>) -> Option<usize>,
    ) -> Vec<Range<usize>> {
        let length = end - self.position;
        // Each fork copies the attributes that have been read, which a short piece would not repay.
        let count = match length / SMALLEST.max((self.position - self.start) / 4) {
            ..2 => return Vec::new(),
            most => most.min(threads::count()),
        };
        let targets = (1..count).map(|piece| self.position + piece * (length / count));
        let cuts = targets.filter_map(|target| find(target..target + length / count));
        let bounds: Vec<_> = [self.position].into_iter().chain(cuts).chain([end]).collect();
        bounds.windows(2).map(|pair| pair[0]..pair[1]).collect()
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

    /// An early line in `range` that seems to start a block or an op of the region being read: a
    /// label that is indented no further than the op that is next, or else an op that is just as far.
    fn block_or_op_in(&self, range: Range<usize>) -> Option<usize> {
        const LINES: usize = 1024;
        let bytes = self.text.as_bytes();
        let own = bytes[..self.position].iter().rev().take_while(|&&byte| byte == b' ').count();
        let lines = || {
            memchr::memchr_iter(b'\n', &bytes[range.clone()]).filter_map(|end| {
                let start = range.start + end + 1;
                let indent = bytes[start..range.end].iter().position(|&byte| byte != b' ')?;
                Some((indent, start + indent))
            })
        };
        let label = lines().take(LINES).find(|&(indent, at)| indent <= own && bytes[at] == b'^');
        let op = || lines().find(|&(indent, at)| indent == own && matches!(bytes[at], b'%' | b'"'));
        label.or_else(op).map(|(_, at)| at)
    }

    /// Makes room for the ops in `range`, which spares copying them as the module grows.
    pub(super) fn reserve_for(&mut self, range: Range<usize>) {
        if range.len() >= SMALLEST {
            self.module.reserve(self.lines_in(range));
        }
    }

    /// About how many lines with an op are in `range`, by samples.
    fn lines_in(&self, range: Range<usize>) -> usize {
        const SAMPLE: usize = 1024;
        const STRIDE: usize = 32;
        const SHORTEST: usize = 16;
        let strides = self.text.as_bytes()[range].chunks(SAMPLE * STRIDE);
        let counts = strides.map(|stride| {
            let lines = memchr::memchr_iter(b'\n', &stride[..stride.len().min(SAMPLE)]).count();
            lines.min(SAMPLE / SHORTEST)
        });
        counts.sum::<usize>() * STRIDE
    }
}
