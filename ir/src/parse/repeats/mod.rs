//! Remembering what the rest of a line meant, after an op's name.
//!
//! Compilers write the same few lines over and over, with other values and blocks in them:
//!
//! ```text
//! llvm.store %4, %p {alignment = 8 : i64} : i64, !llvm.ptr
//!            % , %  {alignment = 8 : i64} : i64, !llvm.ptr      its pattern
//! ```
//!
//! The first line of each pattern is read in full. Of the others, only the names are read. The
//! outcome is the same either way, so what is remembered is only a matter of speed.

mod patterns;

use std::ops::Range;

use smallvec::SmallVec;

pub(super) use patterns::Repeats;
use patterns::{Found, Operand, Pattern, cut_at_names};

use super::{Parser, ValueRef};
use crate::Result;
use crate::module::List;

impl Parser<'_> {
    /// Takes the rest of an op, with `read` unless the pattern of its line is known.
    #[inline]
    pub(super) fn repeated_op(&mut self, read: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let Some((found, start)) = self.replay_if_known()? else { return Ok(()) };
        self.op.uses_definitions.set(false);
        read(self)?;
        self.remember(found, start);
        Ok(())
    }

    /// Takes the rest of the op if it can, and else says what it found from where.
    #[inline(never)]
    fn replay_if_known(&mut self) -> Result<Option<(Found, usize)>> {
        let start = self.position;
        let found = self.repeats.find(self.text, start, self.class());
        if let Found::Known { pattern, end } = found {
            self.advance(end - start);
            if self.repeats.patterns[pattern].followers & self.follower() != 0 {
                return self.replay(self.repeats.patterns[pattern]).map(|()| None);
            }
            self.position = start;
        }
        Ok(Some((found, start)))
    }

    #[inline]
    fn class(&self) -> usize {
        let data = &self.module.ops[self.op.op.index()];
        2 * data.kind.index() + usize::from(data.origin.is_generic())
    }

    /// One bit for each sort of next token that all formats treat alike, and none for the others.
    /// A format that may end here looks at the next token to see whether it does.
    #[inline]
    fn follower(&self) -> u8 {
        match self.peek() {
            _ if self.module.came_in_generic_form(self.op.op) => 1,
            b'%' => 1,
            b'^' => 2,
            b'}' => 4,
            _ if self.at_keyword("loc") => 8,
            // Any other word, even one with a dot, may be a keyword of the format.
            _ if self.at_known_op() => 16,
            _ => 0,
        }
    }

    /// Whether the full name of an op that has been read before is next.
    #[inline]
    fn at_known_op(&self) -> bool {
        let word = self.peek_word();
        word.contains('.') && self.spellings.contains_key(word)
    }

    #[inline]
    fn replay(&mut self, pattern: Pattern) -> Result<()> {
        let op = self.op.op;
        for index in (0..self.repeats.names.len()).take_while(|_| pattern.has_successors) {
            let (name, offset) = self.repeats.names[index];
            if name.text.starts_with('^') {
                let block = self.labelled_block(name, offset as usize);
                self.op.successors.push((0, block));
            }
        }
        let start = self.module.operands.items.len();
        for (position, index) in pattern.operands.range().enumerate() {
            let Operand { name, number, ty } = self.repeats.operands[index];
            let (name, offset) = self.repeats.names[name as usize];
            let value = self.resolve(ValueRef { name, number, offset }, ty, op, position)?;
            self.module.operands.items.push(value);
        }
        let operands = List::between(start, self.module.operands.items.len());
        let results = self.module.add_results(op, &self.repeats.results[pattern.results.range()]);
        let data = &mut self.module.ops[op.index()];
        (data.operands, data.results) = (operands, results);
        (data.properties, data.attributes) = (pattern.properties, pattern.attributes);
        Ok(())
    }

    /// Keeps the pattern of the op just read from `start` on, if every line of it gives the same.
    #[inline(never)]
    fn remember(&mut self, found: Found, start: usize) {
        let (Found::Known { end, .. } | Found::New { end, .. }) = found else { return };
        let next = std::mem::replace(&mut self.position, end);
        self.advance(0);
        if std::mem::replace(&mut self.position, next) != next
            || !self.op.regions.is_empty()
            || self.op.uses_definitions.get()
        {
            return;
        }
        match found {
            Found::Known { pattern, .. } => {
                self.repeats.patterns[pattern].followers |= self.follower()
            }
            Found::New { hash, .. } => {
                let lengths = (self.repeats.literals.len(), self.repeats.operands.len());
                if self.add_pattern(start..end).is_some() {
                    self.repeats.by_hash.insert(hash, self.repeats.patterns.len() as u32 - 1);
                } else {
                    self.repeats.literals.truncate(lengths.0);
                    self.repeats.operands.truncate(lengths.1);
                }
            }
            Found::Nothing => {}
        }
    }

    fn add_pattern(&mut self, line: Range<usize>) -> Option<()> {
        // A comment may hide names, or the end of the line.
        if memchr::memchr(b'/', &self.text.as_bytes()[line.clone()]).is_some() {
            return None;
        }
        let (op, class, followers) = (self.op.op, self.class() as u32, self.follower());
        let (repeats, module) = (&mut self.repeats, &self.module);
        let first = (repeats.literals.len(), repeats.operands.len(), repeats.results.len());
        cut_at_names(self.text, line.start, |literal| repeats.literals.push(literal))?;
        let mut pattern = Pattern {
            class,
            followers,
            has_successors: !self.op.successors.is_empty(),
            literals: List::between(first.0, repeats.literals.len()),
            operands: List::default(),
            results: List::between(first.2, first.2 + module.results(op).len()),
            properties: module.properties(op),
            attributes: module.attributes(op),
        };
        repeats.compare(self.text, line.start, pattern.literals)?;

        let is_generic = module.came_in_generic_form(op);
        let groups = &self.op.groups
            [..self.op.def.filter(|_| !is_generic).map_or(1, |def| def.operand_groups)];
        let mut is_used = SmallVec::<[bool; 16]>::from_elem(false, repeats.names.len());
        for (operand, &ty) in groups.iter().flat_map(|group| group.uses.iter().zip(&group.types)) {
            let name = repeats.names.binary_search_by_key(&operand.offset, |name| name.1).ok()?;
            is_used[name] = true;
            repeats.operands.push(Operand { name: name as u32, number: operand.number, ty });
        }
        pattern.operands = List::between(first.1, repeats.operands.len());
        // The other names must be the successors. Only distinct ones show that they are in order.
        let others = repeats.names.iter().zip(is_used).filter(|(_, is_used)| !is_used);
        let positions = others.map(|(&(name, _), _)| {
            let block = self.labels.get(name, self.label_mark)?;
            self.op.successors.iter().position(|each| each.1 == block)
        });
        positions.eq((0..self.op.successors.len()).map(Some)).then(|| {
            repeats.results.extend(module.results(op).iter().map(|&each| module.value_type(each)));
            repeats.patterns.push(pattern);
        })
    }
}
