//! The text that a module was read from, and places in it.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::panic::RefUnwindSafe;
use std::sync::{Arc, OnceLock};

/// A named input text. Clones share the text.
#[derive(Clone, Default)]
pub struct SourceFile(Arc<Shared>);

#[derive(Default)]
struct Shared {
    name: String,
    text: OnceLock<String>,
    /// For a text that was released: its length, and how to get it back.
    reread: Option<(usize, Reread)>,
    line_starts: OnceLock<Vec<u32>>,
    /// The number of characters before each multiple of [`STRIDE`] bytes, for long lines.
    characters: OnceLock<Vec<u32>>,
}

type Reread = Box<dyn Fn() -> Option<SourceFile> + Send + Sync + RefUnwindSafe>;

const STRIDE: usize = 256;

fn count_characters(bytes: &[u8]) -> u32 {
    bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count() as u32
}

/// `text` without the carriage returns before its line feeds, for the parts of a source that are
/// kept as text. Any other stays: it may end a comment, or be part of a string.
pub(crate) fn with_line_feeds(text: &str) -> Cow<'_, str> {
    if !text.contains('\r') {
        return text.into();
    }
    Vec::from_iter(text.split('\n').map(|line| line.trim_end_matches('\r'))).join("\n").into()
}

/// A line and a column, both counted from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The line.
    pub line: u32,
    /// The column.
    pub column: u32,
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

impl SourceFile {
    /// Wraps `text`; `name` is the file name for errors and locations. A byte order mark is dropped.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let mut text = text.into();
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        Self(Arc::new(Shared { name: name.into(), text: text.into(), ..Shared::default() }))
    }

    /// The same file, whose text comes from `reread` when it is first asked for.
    pub(crate) fn released(&self, reread: Reread) -> Self {
        let length = self.0.reread.as_ref().map_or_else(|| self.text().len(), |earlier| earlier.0);
        let (name, reread) = (self.name().to_owned(), Some((length, reread)));
        Self(Arc::new(Shared { name, reread, ..Shared::default() }))
    }

    /// The file name.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The whole text.
    #[inline]
    pub fn text(&self) -> &str {
        self.0.text.get_or_init(|| {
            let Some((length, reread)) = &self.0.reread else { return String::new() };
            let again = reread().filter(|again| again.text().len() == *length);
            again.map(|again| again.text().to_owned()).unwrap_or_default()
        })
    }

    /// The line and column of a byte offset.
    pub fn position(&self, offset: usize) -> Position {
        let (line, start) = self.line_at(offset);
        let offset = self.text().floor_char_boundary(offset);
        let before = match offset - start {
            ..STRIDE => count_characters(&self.text().as_bytes()[start..offset]),
            _ => self.characters_before(offset) - self.characters_before(start),
        };
        Position { line, column: before + 1 }
    }

    fn characters_before(&self, offset: usize) -> u32 {
        let bytes = self.text().as_bytes();
        let counts = self.0.characters.get_or_init(|| {
            let totals = bytes.chunks(STRIDE).scan(0, |total, chunk| {
                *total += count_characters(chunk);
                Some(*total)
            });
            std::iter::once(0).chain(totals).collect()
        });
        counts[offset / STRIDE] + count_characters(&bytes[offset - offset % STRIDE..offset])
    }

    /// The number of the line that holds a byte offset, and the offset where that line starts.
    pub(crate) fn line_at(&self, offset: usize) -> (u32, usize) {
        let starts = self.line_starts();
        let line = starts.partition_point(|&start| start as usize <= offset);
        (line as u32, starts[line - 1] as usize)
    }

    /// The text of a line, counted from 1, without its line ending. Empty past the last line.
    pub fn line(&self, line: u32) -> &str {
        let starts = self.line_starts();
        let Some(&start) = starts.get((line as usize).wrapping_sub(1)) else { return "" };
        let end = starts.get(line as usize).map_or(self.text().len(), |&next| next as usize);
        self.text()[start as usize..end].trim_end_matches(['\n', '\r'])
    }

    /// The byte ranges between `// -----` markers, which `--split-input-file` reads one by one.
    pub fn chunks(&self) -> Vec<Range<usize>> {
        const MARKER: &str = "// -----";
        let text = self.text();
        let mut chunks = Vec::new();
        let mut start = 0;
        for marker in memchr::memmem::find_iter(text.as_bytes(), MARKER) {
            let rest = &text[marker + MARKER.len()..];
            // A longer rule of dashes is an ordinary comment, as is one that ends the file.
            if rest.starts_with(char::is_whitespace) || rest.starts_with("//") {
                chunks.push(start..marker);
                start = marker;
            }
        }
        chunks.push(start..text.len());
        chunks
    }

    fn line_starts(&self) -> &[u32] {
        self.0.line_starts.get_or_init(|| {
            let ends = memchr::memchr_iter(b'\n', self.text().as_bytes());
            std::iter::once(0).chain(ends.map(|end| end as u32 + 1)).collect()
        })
    }
}

impl fmt::Debug for SourceFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SourceFile").field(&self.name()).finish()
    }
}
