//! Reading MLIR text: the generic form of any op, and the custom syntax of those that define one.

mod affine;
mod attrs;
mod building;
mod custom;
mod declared;
mod dialect;
mod elements;
mod fragments;
mod inference;
mod lexer;
mod locations;
mod numbers;
mod ops;
mod pieces;
mod regions;
mod repeats;
mod scopes;
mod splice;
mod types;
mod values;

use std::ops::Range;

use rustc_hash::FxHashMap;

pub(crate) use lexer::{identifier_length, is_identifier, suffix_length};
pub use values::{Argument, ValueRef};

use crate::define::{Dialects, OpDef};
use crate::dump::DumpOrigin;
use crate::limits::{MAX_REGION_NESTING, MAX_SOURCE_BYTES};
use crate::threads::{self, SHALLOW, with_stack_for};
use crate::{Block, Error, Module, OpKind, OpPoint, Result, SourceFile};

/// Reads text into a module. A [`Directive`](crate::define::Directive) gets one to read its part.
pub struct Parser<'a> {
    /// The source up to the end of the part to read, so that offsets are those of the file.
    text: &'a str,
    /// Where that part starts.
    start: usize,
    position: usize,
    /// How deeply the types and attributes around this point nest.
    depth: u32,
    regions_open: u32,
    /// How many open regions this thread's stack has room for.
    region_limit: u32,
    /// Whether the top-level ops are yet to be shared among threads.
    may_cut_top_level: bool,
    /// The offset from which a long region may be shared among threads.
    cut_regions_from: usize,
    /// Whether one was. An error may then be another than the first.
    has_spliced_region: bool,
    dialects: &'a Dialects,
    /// The dialect whose name the ops of the innermost region may leave out.
    default_dialect: Option<&'a str>,
    module: Module,

    op: Box<ops::OpState<'a>>,
    #[allow(clippy::vec_box, reason = "each region swaps one of them with `op`")]
    spare_ops: Vec<Box<ops::OpState<'a>>>,
    /// Op names as they are written, quotes included.
    spellings: FxHashMap<&'a str, (OpKind, Option<&'a OpDef>)>,
    repeats: repeats::Repeats<'a>,

    values: scopes::Scopes<'a, values::Definition>,
    forward_uses: FxHashMap<&'a str, Vec<values::ForwardUse<'a>>>,
    /// In a piece of a region: the values of the regions inside it that have ended.
    inner_names: Option<Vec<scopes::Name<'a>>>,
    labels: scopes::Scopes<'a, Block>,
    /// Where the labels of the innermost region start.
    label_mark: usize,

    deferred_locations: Vec<(locations::Located, u32)>,
}

/// # Reading text
impl Module {
    /// Reads and verifies `text`, with the built-in dialects.
    pub fn parse(text: &str) -> Result<Self> {
        Self::read(&SourceFile::new("<input>", text), &Dialects::builtin())
    }

    /// Reads and verifies a whole source.
    pub fn read(source: &SourceFile, dialects: &Dialects) -> Result<Self> {
        Self::read_chunk(source, 0..source.text().len(), dialects)
    }

    /// Reads and verifies one of the [`chunks`](SourceFile::chunks) of a source.
    pub fn read_chunk(
        source: &SourceFile,
        chunk: Range<usize>,
        dialects: &Dialects,
    ) -> Result<Self> {
        let module = Self::read_unverified(source, chunk, dialects)?;
        module.verify()?;
        Ok(module)
    }

    /// Reads a range of a source, without verifying it. Analyses need a module that verifies.
    pub fn read_unverified(
        source: &SourceFile,
        chunk: Range<usize>,
        dialects: &Dialects,
    ) -> Result<Self> {
        if source.text().len() > MAX_SOURCE_BYTES {
            return Err(Error::new(source, None, "the input is larger than the limit of 4 GiB"));
        }
        let attempt = |region_limit, may_share: bool| {
            let mut module = Self::with_dialects(dialects.clone());
            module.source = source.clone();
            let text = &source.text()[..chunk.end];
            let mut parser = Parser::new(text, chunk.start, dialects, module, region_limit);
            parser.reserve_for(chunk.clone());
            if may_share && chunk.len() >= 2 * pieces::SMALLEST && threads::count() > 1 {
                (parser.may_cut_top_level, parser.cut_regions_from) = (true, 0);
            }
            let wrapper = parser.module.root;
            let outcome = parser.file();
            parser.module.dump_origin =
                DumpOrigin::new(&text[chunk.start..], parser.module.root != wrapper);
            (outcome.map(|()| parser.module), parser.regions_open, parser.has_spliced_region)
        };
        let (outcome, open, _) = match attempt(SHALLOW, true) {
            (Err(_), _, true) => attempt(SHALLOW, false),
            first => first,
        };
        match outcome {
            Err(_) if open > SHALLOW => {
                with_stack_for(MAX_REGION_NESTING, || attempt(MAX_REGION_NESTING, false).0)
            }
            outcome => outcome,
        }
    }
}

impl SourceFile {
    /// Decodes the contents of a file. It must be text in UTF-8, and not MLIR bytecode.
    pub fn from_bytes(name: &str, bytes: Vec<u8>) -> Result<Self> {
        if bytes.starts_with(b"ML\xefR") {
            let error = Error::new(&Self::new(name, ""), None, "this is MLIR bytecode, not text");
            return Err(error.with_help(crate::advice::on_bytecode(&bytes, name)));
        }
        String::from_utf8(bytes).map(|text| Self::new(name, text)).map_err(|error| {
            let valid =
                String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
            let source = Self::new(name, valid);
            Error::new(&source, Some(source.text().len()), "the text is not valid UTF-8 from here")
                .with_help("save the file as UTF-8")
        })
    }
}

impl<'a> Parser<'a> {
    fn new(
        text: &'a str,
        position: usize,
        dialects: &'a Dialects,
        module: Module,
        region_limit: u32,
    ) -> Self {
        let mut parser = Self {
            text,
            start: position,
            position,
            depth: 0,
            regions_open: 0,
            region_limit,
            may_cut_top_level: false,
            cut_regions_from: usize::MAX,
            has_spliced_region: false,
            dialects,
            default_dialect: None,
            module,
            op: Box::default(),
            spare_ops: Vec::new(),
            spellings: FxHashMap::default(),
            repeats: repeats::Repeats::default(),
            values: scopes::Scopes::default(),
            forward_uses: FxHashMap::default(),
            inner_names: None,
            labels: scopes::Scopes::default(),
            label_mark: 0,
            deferred_locations: Vec::new(),
        };
        parser.advance(0);
        parser
    }

    /// The module so far, in which to look at and intern types and attributes.
    pub fn module(&mut self) -> &mut Module {
        &mut self.module
    }

    fn file(&mut self) -> Result<()> {
        let body = self.module.body();
        while self.position < self.text.len() {
            match self.peek() {
                b'#' | b'!' => self.alias_definition()?,
                b'{' if self.at("{-#") => self.resource_section()?,
                _ => self.top_level_ops(body)?,
            }
        }
        self.check_labels_defined()?;
        self.check_all_defined()?;
        self.resolve_deferred_locations()?;

        let module = &mut self.module;
        if let Some(only) =
            module.first_op(body).filter(|&first| module.last_op(body) == Some(first))
            && module.op_name(only) == "builtin.module"
        {
            module.move_op(only, OpPoint::Detached);
            let wrapper = std::mem::replace(&mut module.root, only);
            module.erase_op(wrapper);
        }
        module.set_index_width(None);
        Ok(())
    }

    /// Takes `{-# ... #-}`, which is kept as text.
    fn resource_section(&mut self) -> Result<()> {
        let start = self.position;
        self.advance("{-#".len());
        while !self.at("#-}") {
            match self.text[self.position..].chars().next() {
                None => return Err(self.error_at(start, "this '{-#' is never closed by '#-}'")),
                Some('"') => self.advance(self.string_end(self.position)? - self.position),
                Some(other) => self.advance(other.len_utf8()),
            }
        }
        self.module.resources.push(start..self.position + "#-}".len());
        self.expect("#-}")
    }
}
