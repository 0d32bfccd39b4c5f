//! Errors in the input, with the place where they are.

use std::fmt;

use crate::{Module, Op, Position, SourceFile};

/// The result of reading or verifying.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A fault in a module or in its text. It displays with the file, line, column and source line.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
pub struct Error(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    message: String,
    file: String,
    position: Option<Position>,
    excerpt: String,
    help: Option<String>,
}

impl Error {
    /// An error at a byte offset of `source`, or in the file as a whole.
    #[cold]
    pub fn new(source: &SourceFile, offset: Option<usize>, message: impl Into<String>) -> Self {
        let position = offset.map(|offset| source.position(offset));
        let excerpt = position.map(|at| excerpt(source.line(at.line), at.column as usize - 1));
        Self(Box::new(Details {
            message: message.into(),
            file: source.name().to_owned(),
            position,
            excerpt: excerpt.unwrap_or_default(),
            help: None,
        }))
    }

    /// Adds advice on what to do.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The line and column, unless the fault has no place in the source.
    pub fn position(&self) -> Option<Position> {
        self.0.position
    }
}

/// # Errors
impl Module {
    /// An error at `op`. The message continues "'arith.addi' op ...".
    #[cold]
    pub fn op_error(&self, op: Op, message: impl fmt::Display) -> Error {
        let offset = self.source_offset(self.ops[op.index()].origin.offset);
        Error::new(self.source(), offset, format!("'{}' op {message}", self.op_name(op)))
    }
}

/// The part of `line` around the character at `column`, and a caret under that character.
fn excerpt(line: &str, column: usize) -> String {
    const REACH: usize = 100;
    let skipped = column.saturating_sub(REACH);
    let mut rest = line.chars().skip(skipped).map(|each| if each == '\t' { ' ' } else { each });
    let shown: String = rest.by_ref().take(2 * REACH).collect();
    let before = if skipped > 0 { "..." } else { "" };
    let after = if rest.next().is_some() { "..." } else { "" };
    format!("{before}{shown}{after}\n{}^", " ".repeat(before.len() + column - skipped))
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { message, file, position, excerpt, help } = &*self.0;
        let mut text = match position {
            Some(position) => format!("{file}:{position}: error: {message}\n{excerpt}"),
            None if file.is_empty() => format!("error: {message}"),
            None => format!("{file}: error: {message}"),
        };
        if let Some(help) = help {
            text = format!("{text}\nhelp: {help}");
        }
        // The input's control characters must not reach a terminal.
        f.write_str(&text.replace(|each: char| each.is_control() && each != '\n', "\u{fffd}"))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
