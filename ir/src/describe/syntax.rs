//! Reading the strings of a description: words, numbers and the names of groups.

use super::file::Text;
use super::{Loaded, mistake};
use crate::define::Arity;

/// The words that a description cannot give to its own operands, regions or successors.
const RESERVED: [&str; 13] = [
    "after",
    "arguments",
    "ends",
    "enters",
    "operands",
    "otherwise",
    "position",
    "produced",
    "repeats",
    "result",
    "return",
    "skips",
    "unknown",
];

/// A place in one string of the file.
pub(super) struct Cursor<'a> {
    rest: &'a str,
    /// The offset in the file at which the string ends.
    end: usize,
}

impl<'a> Cursor<'a> {
    /// Reads the whole of `text`, which is a string of `file`.
    pub fn read<T>(
        file: &str,
        text: &'a Text,
        read: impl FnOnce(&mut Self) -> Loaded<T>,
    ) -> Loaded<T> {
        let (span, rest) = (text.span(), text.get_ref().as_str());
        // Places are only approximate in a string with escapes.
        let start = span.start + file[span].find(rest).unwrap_or(1);
        let mut cursor = Self { rest, end: start + rest.len() };
        let value = read(&mut cursor)?;
        if cursor.offset() == cursor.end { Ok(value) } else { cursor.expected("nothing more") }
    }

    /// The offset in the file of what comes next.
    pub fn offset(&mut self) -> usize {
        self.rest = self.rest.trim_start();
        self.end - self.rest.len()
    }

    pub fn eat(&mut self, sign: char) -> bool {
        let rest = self.rest.trim_start().strip_prefix(sign);
        rest.map(|rest| self.rest = rest).is_some()
    }

    pub fn expect(&mut self, sign: char) -> Loaded<()> {
        if self.eat(sign) { Ok(()) } else { self.expected(&format!("'{sign}'")) }
    }

    /// Takes the next word if it is `keyword`.
    pub fn eat_word(&mut self, keyword: &str) -> bool {
        self.peek_word() == keyword && self.word("").is_ok()
    }

    /// The name or number that is next, which is empty if there is none.
    pub fn peek_word(&self) -> &'a str {
        let rest = self.rest.trim_start();
        let digits = rest.strip_prefix('-').unwrap_or(rest);
        let after = digits.trim_start_matches(|c: char| c.is_alphanumeric() || "_.".contains(c));
        &rest[..rest.len() - after.len()]
    }

    /// Takes a name or a number. `wanted` says what it is for.
    pub fn word(&mut self, wanted: &str) -> Loaded<&'a str> {
        let word = self.peek_word();
        if word.is_empty() {
            return self.expected(wanted);
        }
        self.rest = &self.rest.trim_start()[word.len()..];
        Ok(word)
    }

    fn expected<T>(&mut self, wanted: &str) -> Loaded<T> {
        let offset = self.offset();
        let found = match (self.peek_word(), self.rest.chars().next()) {
            (_, None) => "the end of the string".to_owned(),
            ("", Some(sign)) => format!("'{sign}'"),
            (word, _) => format!("'{word}'"),
        };
        mistake(offset, format!("expected {wanted}, found {found}"))
    }
}

/// A named run of an op's operands, regions or successors.
pub(super) struct Group {
    pub name: Box<str>,
    pub arity: Arity,
    /// The attribute that divides these operands among the successors.
    pub parts: Option<Box<str>>,
}

/// The groups that an op's operands, regions or successors fall into.
#[derive(Default)]
pub(super) struct Groups {
    /// `None` if the description does not say, so that any number fits.
    pub declared: Option<Vec<Group>>,
}

impl Groups {
    /// Reads a list such as `["condition", "mask?", "values*"]`.
    pub fn read(file: &str, texts: Option<&[Text]>) -> Loaded<Self> {
        let Some(texts) = texts else { return Ok(Self::default()) };
        let mut groups = Vec::<Group>::new();
        for text in texts {
            let group = Cursor::read(file, text, |cursor| {
                let (offset, name) = (cursor.offset(), cursor.word("a name")?);
                if RESERVED.contains(&name) {
                    return mistake(offset, format!("'{name}' has a meaning of its own"));
                } else if !name.starts_with(|first: char| first.is_alphabetic() || first == '_') {
                    return mistake(offset, "a name must start with a letter");
                } else if groups.iter().any(|group| *group.name == *name) {
                    return mistake(offset, format!("'{name}' is declared twice"));
                }
                let arity = match () {
                    () if cursor.eat('*') => Arity::Variadic,
                    () if cursor.eat('?') => Arity::Optional,
                    () => Arity::One,
                };
                Ok(Group { name: name.into(), arity, parts: None })
            })?;
            groups.push(group);
        }
        Ok(Self { declared: Some(groups) })
    }

    pub fn all(&self) -> &[Group] {
        self.declared.as_deref().unwrap_or_default()
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.all().iter().position(|group| *group.name == *name)
    }

    /// The position of the group `name`, which is written at `offset`. `kind` is like "operand".
    pub fn require(&self, name: &str, offset: usize, kind: &str) -> Loaded<usize> {
        self.find(name).map_or_else(
            || mistake(offset, format!("no {kind} is named '{name}'; declared are [{self}]")),
            Ok,
        )
    }
}

impl std::fmt::Display for Groups {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        for (index, Group { name, arity, .. }) in self.all().iter().enumerate() {
            let separator = if index == 0 { "" } else { ", " };
            let mark = match arity {
                Arity::One => "",
                Arity::Optional => "?",
                Arity::Variadic => "*",
            };
            write!(f, "{separator}{name}{mark}")?;
        }
        Ok(())
    }
}
