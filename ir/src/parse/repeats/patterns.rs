//! The patterns that are known, and finding that of a line.

use std::hash::{BuildHasher, Hasher};

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::module::List;
use crate::parse::lexer::suffix_length;
use crate::parse::scopes::Name;
use crate::{Attr, Type};

const LONGEST_LINE: usize = 4096;

#[derive(Default)]
pub(in crate::parse) struct Repeats<'a> {
    /// The position in `patterns` for each hash. Of two patterns with one hash, the first stays.
    pub(super) by_hash: FxHashMap<u64, u32>,
    pub(super) patterns: Vec<Pattern>,
    /// Each but the last of a pattern ends with the sigil of a name.
    pub(super) literals: Vec<&'a [u8]>,
    pub(super) operands: Vec<Operand>,
    pub(super) results: Vec<Type>,
    /// For each [`Pattern::class`].
    histories: Vec<History>,
    /// The names in the line being read, with their offsets.
    pub(super) names: Vec<(Name<'a>, u32)>,
}

#[derive(Clone, Copy)]
pub(super) struct Pattern {
    /// Twice the kind of the op, and one more for generic form.
    pub(super) class: u32,
    /// The [followers](crate::parse::Parser::follower) before which the op was seen to end.
    pub(super) followers: u8,
    pub(super) has_successors: bool,
    pub(super) literals: List,
    pub(super) operands: List,
    pub(super) results: List,
    pub(super) properties: Attr,
    pub(super) attributes: Attr,
}

#[derive(Clone, Copy)]
pub(super) struct Operand {
    /// Which of the line's names it is, and the number after that name's `#`.
    pub(super) name: u32,
    pub(super) number: u32,
    pub(super) ty: Type,
}

/// How the lines of one class have fared.
#[derive(Clone, Copy, Default)]
struct History {
    last: u32,
    /// Whether the last two lines had that pattern. The next is then compared with it first.
    is_steady: bool,
    /// Rises with each new pattern and falls with each known one.
    waste: u32,
    skipped: u8,
}

impl History {
    /// Where nearly every line is new, only some are looked up.
    fn skips_line(&mut self) -> bool {
        self.waste > 1024 && {
            self.skipped = self.skipped.wrapping_add(1);
            !self.skipped.is_multiple_of(8)
        }
    }
}

/// What a search for a line's pattern gives. The offsets are those of the end of the pattern.
pub(super) enum Found {
    Known { pattern: usize, end: usize },
    New { hash: u64, end: usize },
    Nothing,
}

impl<'a> Repeats<'a> {
    #[inline]
    pub(super) fn find(&mut self, text: &'a str, start: usize, class: usize) -> Found {
        if self.histories.len() <= class {
            self.histories.resize(class + 1, History::default());
        }
        let History { last, is_steady, .. } = self.histories[class];
        if is_steady
            && let Some(end) = self.compare(text, start, self.patterns[last as usize].literals)
        {
            return Found::Known { pattern: last as usize, end };
        } else if self.histories[class].skips_line() {
            return Found::Nothing;
        }
        let mut hasher = FxBuildHasher.build_hasher();
        hasher.write_usize(class);
        let add = |literal: &[u8]| match *literal {
            [sigil] => hasher.write_u8(sigil),
            [a, sigil] => hasher.write_u16(u16::from_le_bytes([a, sigil])),
            [a, b, sigil] => hasher.write_u32(u32::from_le_bytes([a, b, sigil, 0])),
            _ => hasher.write(literal),
        };
        let Some(end) = cut_at_names(text, start, add) else {
            return Found::Nothing;
        };
        let (hash, history) = (hasher.finish(), &mut self.histories[class]);
        let Some(&pattern) = self.by_hash.get(&hash) else {
            (history.is_steady, history.waste) = (false, history.waste.saturating_add(1));
            return Found::New { hash, end };
        };
        if self.patterns[pattern as usize].class as usize != class {
            return Found::Nothing;
        }
        (history.last, history.is_steady) = (pattern, pattern == last);
        history.waste = history.waste.saturating_sub(2);
        let pattern = pattern as usize;
        self.compare(text, start, self.patterns[pattern].literals)
            .map_or(Found::Nothing, |end| Found::Known { pattern, end })
    }

    /// Where the text from `at` on ends, if it has these literals. Notes its names.
    #[inline]
    pub(super) fn compare(
        &mut self,
        text: &'a str,
        mut at: usize,
        literals: List,
    ) -> Option<usize> {
        let bytes = text.as_bytes();
        let (last, others) = self.literals[literals.range()].split_last()?;
        self.names.clear();
        for literal in others {
            // These are so short that a loop beats a call of `memcmp`.
            let found = bytes.get(at..at + literal.len())?;
            if !found.iter().zip(*literal).all(|(found, wanted)| found == wanted) {
                return None;
            }
            let sigil = at + literal.len() - 1;
            let name = Some(Name::scan(text, sigil)).filter(|name| name.text.len() > 1)?;
            self.names.push((name, sigil as u32));
            at = sigil + name.text.len();
        }
        let end = at + last.len();
        (matches!(bytes.get(end), Some(b'\n' | b'\r' | b' ')) && bytes[at..end] == **last)
            .then_some(end)
    }
}

/// Gives `visit` the literals of the line from `at` on, and returns where the last one ends: before
/// any location. There is no end if the line is very long or has no line feed.
#[inline]
pub(super) fn cut_at_names<'a>(
    text: &'a str,
    mut at: usize,
    mut visit: impl FnMut(&'a [u8]),
) -> Option<usize> {
    let bytes = &text.as_bytes()[..text.len().min(at + LONGEST_LINE)];
    loop {
        let rest = &bytes[at..];
        let is_stop = |byte: &u8| matches!(byte, b'%' | b'^' | b'\n');
        let near = rest.iter().take(4).position(is_stop);
        let stop = near.or_else(|| memchr::memchr3(b'%', b'^', b'\n', rest))?;
        if rest[stop] == b'\n' {
            let line = rest[..stop].trim_ascii_end();
            let open = line.strip_suffix(b")").and_then(|line| memchr::memrchr(b'(', line));
            let last = open.and_then(|open| line[..open].strip_suffix(b" loc")).unwrap_or(line);
            visit(last);
            return Some(at + last.len());
        }
        visit(&rest[..=stop]);
        at += stop + 1 + suffix_length(&rest[stop + 1..]);
    }
}
