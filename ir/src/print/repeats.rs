//! Remembering the custom syntax of an op, for the ops that differ from it only in which values and
//! blocks they name. The parser does the like.

use std::hash::{BuildHasher, Hasher};
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::Printer;
use super::fidelity::Opening;
use super::short::push_start;
use crate::module::List;
use crate::{Block, Op, Value};

/// The longest text that is kept, and how much is kept in all.
const LONGEST: usize = 4096;
const ROOM: usize = 1 << 22;

#[derive(Default)]
pub(super) struct Repeats {
    /// By the hash of its key: where the key and the pieces of an op stand in the lists below.
    known: FxHashMap<u64, (List, List)>,
    keys: Vec<u32>,
    pieces: Vec<Piece>,
    text: String,
    /// All but the names of the op being written.
    key: Vec<u32>,
}

/// Some text, and the name that follows it.
struct Piece {
    text: List,
    slot: Option<Slot>,
}

#[derive(Clone, Copy)]
enum Slot {
    Operand(u32),
    Successor(u32),
}

#[derive(Clone, Copy)]
pub(super) enum Named {
    Value(Value),
    Block(Block),
}

impl Printer<'_> {
    #[inline]
    pub(super) fn may_repeat(&self, op: Op, default_dialect: Option<&str>) -> bool {
        let module = self.module;
        let Some(def) = module.op_def(op).filter(|def| def.may_repeat()) else { return false };
        !(self.options.generic || module.came_in_generic_form(op))
            && module.regions(op).is_empty()
            && default_dialect.is_none_or(|dialect| !def.name.starts_with(dialect))
    }

    /// Writes an op that [may repeat](Self::may_repeat).
    pub(super) fn repeated_op(&mut self, op: Op, repeats: &mut Repeats) {
        let module = self.module;
        let (operands, successors) = (module.operands(op), module.successors(op));
        let precedes_results = module.op_def(op).is_some_and(|def| def.loose)
            && module.next_op(op).is_some_and(|next| !module.results(next).is_empty());
        let head = [
            module.op_kind(op).0,
            module.properties(op).0,
            module.attributes(op).0,
            operands.len() as u32,
            successors.len() as u32,
            precedes_results.into(),
        ];
        let key = &mut repeats.key;
        key.clear();
        key.extend_from_slice(&head);
        let mut hasher = FxBuildHasher.build_hasher();
        head.into_iter().for_each(|word| hasher.write_u32(word));
        for values in [operands, module.results(op)] {
            for &value in values {
                let ty = module.value_type(value).0;
                key.push(ty);
                hasher.write_u32(ty);
            }
        }
        let hash = hasher.finish();
        let Some(&(_, pieces)) =
            repeats.known.get(&hash).filter(|known| repeats.keys[known.0.range()] == **key)
        else {
            return self.first_of_kind(op, hash, repeats);
        };
        for piece in &repeats.pieces[pieces.range()] {
            let text = piece.text.range();
            push_start(&mut self.out, &repeats.text[text.start..], text.len());
            match piece.slot {
                Some(Slot::Operand(position)) => self.value_name(operands[position as usize]),
                Some(Slot::Successor(position)) => self.block_name(successors[position as usize]),
                None => {}
            }
        }
    }

    #[inline(never)]
    fn first_of_kind(&mut self, op: Op, hash: u64, repeats: &mut Repeats) {
        let (flushed, start) = (self.flushed, self.out.len());
        self.named = Some(Vec::new());
        self.op_in_its_form(op, None);
        let named = self.named.take().unwrap_or_default();
        // The key holds neither the depth, which follows a line break, nor the form of the next op.
        let is_reusable = self.flushed == flushed
            && self.out.len() - start <= LONGEST
            && repeats.text.len() < ROOM
            && !self.out[start..].contains('\n')
            && !self.module.may_go_on_with(op, Opening::String);
        if let Some(pieces) =
            is_reusable.then(|| self.pieces(op, start, &named, repeats.text.len())).flatten()
        {
            repeats.text.push_str(&self.out[start..]);
            let (keys, first) = (repeats.keys.len(), repeats.pieces.len());
            repeats.keys.extend_from_slice(&repeats.key);
            repeats.pieces.extend(pieces);
            let key = List::between(keys, repeats.keys.len());
            repeats.known.insert(hash, (key, List::between(first, repeats.pieces.len())));
        }
    }

    /// The text from `start` on, cut at the names, for a copy of it that starts at `copy`. There are
    /// none if a name could stand for either of two operands or successors.
    fn pieces(
        &self,
        op: Op,
        start: usize,
        named: &[(Range<usize>, Named)],
        copy: usize,
    ) -> Option<SmallVec<[Piece; 8]>> {
        let (mut pieces, mut next) = (SmallVec::new(), start);
        let moved = |range: Range<usize>| {
            List::between(range.start - start + copy, range.end - start + copy)
        };
        for (place, named) in named {
            let slot = match *named {
                Named::Value(value) => {
                    Slot::Operand(only_position(self.module.operands(op), value)?)
                }
                Named::Block(block) => {
                    Slot::Successor(only_position(self.module.successors(op), block)?)
                }
            };
            pieces.push(Piece { text: moved(next..place.start), slot: Some(slot) });
            next = place.end;
        }
        pieces.push(Piece { text: moved(next..self.out.len()), slot: None });
        Some(pieces)
    }

    /// Writes a name with `write`, and notes where if the text is to be remembered.
    #[inline]
    pub(super) fn noting(&mut self, named: Named, write: impl FnOnce(&mut Self)) {
        let start = self.out.len();
        write(self);
        if let Some(all) = &mut self.named {
            all.push((start..self.out.len(), named));
        }
    }
}

fn only_position<T: PartialEq>(all: &[T], wanted: T) -> Option<u32> {
    let first = all.iter().position(|each| *each == wanted)?;
    (!all[first + 1..].contains(&wanted)).then_some(first as u32)
}
