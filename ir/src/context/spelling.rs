//! Whether two types that are written differently may be one type to MLIR.
//!
//! A compiler prints a type in one way, but a person may leave out a default, a dialect's prefix or
//! a space. Only the dialect knows all its spellings, so its texts are read up to the first token
//! in which they differ. There both are at the same parameter, and the two tokens decide.

use super::{Attr, AttrKind, FloatType, Opaque, Type, TypeKind};
use crate::Module;
use crate::module::Memo;
use crate::parse::{identifier_length, suffix_length};

/// Aliases can stand for a vast text, so one is compared only until this many have been expanded,
/// or their texts are this long in all.
const MOST_ALIASES: usize = 256;
const MOST_ALIAS_BYTES: usize = 32 << 10;

/// The tokens of a dialect's text, with aliases expanded and without `<>` or `<0>`.
#[derive(Default)]
struct Tokens {
    list: Vec<String>,
    aliases: usize,
    alias_bytes: usize,
    /// Whether they stop short of the text's end.
    is_cut: bool,
}

/// # Comparing types
impl Module {
    /// Whether two types are the same, or may be two spellings of one type.
    #[inline]
    pub fn types_match(&self, left: Type, right: Type) -> bool {
        left == right || self.unequal_types_match(left, right)
    }

    /// A short alias may name a long type at each of many uses, so the answer is remembered.
    fn unequal_types_match(&self, left: Type, right: Type) -> bool {
        // Defining an alias changes the meaning of the texts that hold its name.
        let key = (left, right, self.aliases.count());
        self.cache::<Memo<_, bool>>().get_or_make(key, || self.spellings_match(left, right))
    }

    fn spellings_match(&self, left: Type, right: Type) -> bool {
        use TypeKind::*;
        let lists = |left: &[Type], right: &[Type]| {
            left.len() == right.len()
                && left.iter().zip(right).all(|(&a, &b)| self.types_match(a, b))
        };
        let attrs = |left: Option<Attr>, right: Option<Attr>| {
            left.zip(right).map_or(left == right, |(a, b)| self.attrs_match(a, b))
        };
        let elements = || {
            self.shape(left) == self.shape(right)
                && self.types_match(self.element_type(left), self.element_type(right))
        };
        match (self.type_kind(left), self.type_kind(right)) {
            (Opaque(a), Opaque(b)) => self.texts_match(a, b),
            (Tuple(a), Tuple(b)) => lists(a, b),
            (Function(a), Function(b)) => {
                lists(&a.inputs, &b.inputs) && lists(&a.results, &b.results)
            }
            (Vector { scalable: a, .. }, Vector { scalable: b, .. }) => a == b && elements(),
            (&Tensor { encoding: a, .. }, &Tensor { encoding: b, .. }) => attrs(a, b) && elements(),
            (
                &MemRef { layout: a, memory_space: x, .. },
                &MemRef { layout: b, memory_space: y, .. },
            ) => {
                let is_plain = |layout: Option<Attr>| {
                    layout.is_none_or(|each| {
                        self.as_affine_map(each).is_some_and(|map| map.may_be_identity())
                    })
                };
                (attrs(a, b) || is_plain(a) && is_plain(b)) && attrs(x, y) && elements()
            }
            _ => false,
        }
    }

    fn attrs_match(&self, left: Attr, right: Attr) -> bool {
        use AttrKind::*;
        match (self.attr_kind(left), self.attr_kind(right)) {
            _ if left == right => true,
            (Opaque(a, _), Opaque(b, _)) => self.texts_match(a, b),
            (AffineMap(a), AffineMap(b)) => a.may_equal(b),
            (&Type(a), &Type(b)) => self.types_match(a, b),
            (Array(a), Array(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| self.attrs_match(a, b))
            }
            (Dictionary(a), Dictionary(b)) => {
                let mut pairs = a.iter().zip(b);
                a.len() == b.len()
                    && pairs.all(|(a, b)| a.name == b.name && self.attrs_match(a.value, b.value))
            }
            _ => false,
        }
    }

    fn texts_match(&self, left: &Opaque, right: &Opaque) -> bool {
        if left.name() != right.name() {
            return false;
        }
        let texts = [left, right].map(|opaque| {
            let mut tokens = Tokens::default();
            self.add_tokens(&opaque.text, &mut tokens);
            tokens
        });
        let pair =
            |index| texts.each_ref().map(|each| each.list.get(index).map_or("", String::as_str));
        // The last two tokens before a cut may be the start of `<0>`.
        let cuts = texts.iter().filter(|each| each.is_cut);
        let length = (cuts.map(|each| each.list.len().saturating_sub(2)).min())
            .unwrap_or(texts[0].list.len().max(texts[1].list.len()));
        let Some([a, b]) = (0..length).map(pair).find(|&[a, b]| !is_same_token(a, b)) else {
            return true;
        };
        // Named parameters come in any order, and the variables of a map have any names.
        let is_free_form =
            texts.iter().flat_map(|each| &each.list).any(|token| token == "=" || token == "->");
        if is_value(a) && is_value(b) {
            return false;
        }
        is_free_form || may_leave_out(a, b) || may_leave_out(b, a)
    }

    fn add_tokens(&self, mut text: &str, tokens: &mut Tokens) {
        while !tokens.is_cut && !text.trim_start().is_empty() {
            let (token, list);
            (text, list) = (text.trim_start(), &mut tokens.list);
            (token, text) = text.split_at(token_length(text, list.last()));
            let alias = Some(token).filter(|_| !text.starts_with('<'));
            match (alias.and_then(|name| self.alias_text(name)), &list[..]) {
                _ if token.starts_with("//") => {}
                (Some(expanded), _) => {
                    tokens.is_cut =
                        tokens.aliases >= MOST_ALIASES || tokens.alias_bytes >= MOST_ALIAS_BYTES;
                    tokens.aliases += 1;
                    tokens.alias_bytes += expanded.len();
                    self.add_tokens(&expanded, tokens);
                }
                (_, [.., open]) if token == ">" && open == "<" => drop(list.pop()),
                (_, [rest @ .., open, zero]) if token == ">" && open == "<" && zero == "0" => {
                    list.truncate(rest.len());
                }
                _ => list.push(token.to_owned()),
            }
        }
    }
}

/// The length of the token that `text`, which is not empty, starts with.
fn token_length(text: &str, previous: Option<&String>) -> usize {
    let follows_size = |last: &String| last.ends_with(['?', '*', ']']) || number(last).is_some();
    let bytes = text.as_bytes();
    let until = |ends: &dyn Fn(usize) -> bool| (1..bytes.len()).find(|&index| ends(index));
    let length = match bytes {
        [b'x', ..] if previous.is_some_and(follows_size) => Some(1),
        [b'-', b'>', ..] => Some(2),
        [b'/', b'/', ..] => text.find('\n'),
        [b'!' | b'#', name @ ..] => Some(1 + suffix_length(name)),
        [b'"', ..] => {
            until(&|index| bytes[index] == b'"' && bytes[index - 1] != b'\\').map(|end| end + 1)
        }
        [b'0'..=b'9', ..] => until(&|index| {
            !matches!(bytes[index - 1..=index], [_, b'0'..=b'9' | b'.' | b'e' | b'E'])
                && !matches!(bytes[index - 1..=index], [b'e' | b'E', b'+' | b'-'])
        }),
        _ => Some(text.ceil_char_boundary(identifier_length(bytes).max(1))),
    };
    length.unwrap_or(text.len())
}

fn number(token: &str) -> Option<f64> {
    token.parse().ok().filter(|_| token.starts_with(|first: char| first.is_ascii_digit()))
}

/// A dialect may let its prefix and the quotes round a keyword be left out.
fn is_same_token(left: &str, right: &str) -> bool {
    let shortens = |long: &str, short| match long.strip_prefix(['!', '#']) {
        Some(name) => name.split_once('.').is_some_and(|(_, mnemonic)| mnemonic == short),
        None => long.trim_matches('"') == short,
    };
    left == right
        || shortens(left, right)
        || shortens(right, left)
        || number(left).is_some_and(|value| Some(value) == number(right))
}

/// Whether a token is a number, a string, a scalar type or the name of a dialect's type or attribute.
fn is_value(token: &str) -> bool {
    let width = ["i", "si", "ui"].into_iter().find_map(|prefix| token.strip_prefix(prefix));
    number(width.unwrap_or(token)).is_some()
        || token.starts_with(['"', '!', '#'])
        || token == "index"
        || FloatType::from_name(token).is_some()
}

/// Whether the text with the token `short` may have left out what starts with `long` in the other:
/// the last parameters, the part of one after a colon, or the name before a body. The rest of a shape
/// is no such thing.
fn may_leave_out(short: &str, long: &str) -> bool {
    short == ">" && !matches!(long, "<" | "x")
        || long == ":"
        || short == "<" && long.starts_with(['!', '#'])
}
