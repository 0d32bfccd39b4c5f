//! Writing MLIR text, in custom or generic form.

mod affine;
mod aliases;
mod attrs;
mod batches;
mod custom;
mod declared;
mod fidelity;
mod names;
mod ops;
mod renumber;
mod repeats;
mod short;
mod source_names;
mod types;

use std::ops::Range;
use std::{fmt, io};

use rustc_hash::FxHashMap;

pub(crate) use attrs::{float_text, quote};
pub use ops::EntryArguments;

use crate::context::Part;
use crate::threads::{SHALLOW, with_stack_for};
use crate::verify::Passed;
use crate::{Attr, Block, Module, Op, Type, Value};

/// How a module is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PrintOptions {
    /// Writes every op in generic form. Only this form is safe for a module that does not verify.
    pub generic: bool,
    /// Writes the location of each op and block argument.
    pub locations: bool,
    /// Keeps the names that values and blocks have in the source, where they are still unique.
    pub source_names: bool,
}

/// Something that starts at a place in printed text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    /// An op, with the names of its results.
    Op(Op),
    /// A block: its label, or else the `{` before it.
    Block(Block),
}

/// Writes a module as text. A [`Directive`](crate::define::Directive) gets one to write its part.
pub struct Printer<'a> {
    module: &'a Module,
    options: PrintOptions,
    names: &'a names::Names,
    /// The next free numbers, and those that the regions of the open ops start their ops with.
    counters: names::Counters,
    region_counters: Vec<names::Counters>,

    out: String,
    sink: Option<Sink<'a>>,
    /// The number of bytes that have left `out` for the sink.
    flushed: usize,
    indent: usize,
    marks: Option<Vec<(usize, Item)>>,

    /// How many of the module's aliases are defined at this point of the text.
    aliases_defined: usize,
    new_names: renumber::NewNames<'a>,
    memo: Memo,
    /// While the text of an op is to be remembered: each name in it, with its place.
    named: Option<Vec<(Range<usize>, repeats::Named)>>,
    /// How many threads to share a large region among.
    threads: usize,
}

/// The text of the types and attributes written so far. Most recur many times.
#[derive(Default)]
struct Memo {
    places: FxHashMap<Part, Range<u32>>,
    text: String,
    /// Taken while an op is written with it.
    repeats: Option<Box<repeats::Repeats>>,
    /// Outlines of ops that fit the parts that their custom syntax needs.
    fitting: Option<Passed>,
}

struct Sink<'a> {
    writer: &'a mut dyn io::Write,
    outcome: io::Result<()>,
}

/// # Printing
impl Module {
    /// Writes the whole module. It buffers its output.
    pub fn print(&self, out: &mut impl io::Write, options: &PrintOptions) -> io::Result<()> {
        self.print_to(out, options)
    }

    fn print_to(&self, writer: &mut dyn io::Write, options: &PrintOptions) -> io::Result<()> {
        let depth = self.nesting();
        if depth > SHALLOW {
            return writer.write_all(self.op_text(self.root, options).as_bytes());
        }
        let names = names::Names::new(self, self.root, options);
        let mut printer = Printer::new(self, *options, &names);
        printer.threads = self.threads_to_use(depth);
        printer.sink = Some(Sink { writer, outcome: Ok(()) });
        printer.outermost(self.root);
        printer.flush();
        printer.sink.map_or(Ok(()), |sink| sink.outcome)
    }

    /// The text of `op`. Only the root comes with aliases and resources.
    pub fn op_text(&self, op: Op, options: &PrintOptions) -> String {
        self.print_in_memory(op, options, None).0
    }

    /// As [`op_text`](Self::op_text), with the byte offset of each op and block, in order.
    pub fn print_marked(&self, op: Op, options: &PrintOptions) -> (String, Vec<(usize, Item)>) {
        self.print_in_memory(op, options, Some(Vec::new()))
    }

    fn print_in_memory(
        &self,
        op: Op,
        options: &PrintOptions,
        marks: Option<Vec<(usize, Item)>>,
    ) -> (String, Vec<(usize, Item)>) {
        with_stack_for(self.nesting_in(op), || {
            let names = names::Names::new(self, op, options);
            let mut printer = Printer { marks, ..Printer::new(self, *options, &names) };
            printer.outermost(op);
            (printer.out, printer.marks.unwrap_or_default())
        })
    }

    /// The text of a type.
    pub fn type_text(&self, ty: Type) -> String {
        self.fragment(|printer| printer.ty(ty))
    }

    pub(crate) fn type_text_without_aliases(&self, ty: Type) -> String {
        self.fragment(|printer| {
            printer.aliases_defined = 0;
            printer.ty(ty);
        })
    }

    /// The text of an attribute.
    pub fn attr_text(&self, attr: Attr) -> String {
        self.fragment(|printer| printer.attr(attr))
    }

    /// The name of a value in the source, or else one made from its handle.
    pub fn value_text(&self, value: Value) -> String {
        self.value_name(value)
            .map_or_else(|| format!("%_{}", value.index()), |name| name.to_string())
    }

    /// Gives each value the name that it has when `op` is printed with the names of the source.
    pub(crate) fn printed_names(&self, op: Op) -> impl Fn(Value) -> String {
        let names = names::Names::Source(source_names::Renamed::find(self, op));
        move |value| {
            let mut printer = Printer::new(self, PrintOptions::default(), &names);
            printer.value(value);
            printer.out
        }
    }

    /// The label of a block in the source, or else one made from its handle.
    pub fn block_text(&self, block: Block) -> String {
        self.block_name(block)
            .map_or_else(|| format!("^_{}", block.index()), |name| format!("^{name}"))
    }

    fn fragment(&self, write: impl FnOnce(&mut Printer<'_>)) -> String {
        let names = names::Names::Source(source_names::Renamed::default());
        let mut printer = Printer::new(self, PrintOptions::default(), &names);
        write(&mut printer);
        printer.out
    }
}

/// Writes the module with the names of its source: in generic form if it does not verify.
impl fmt::Display for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let generic = self.verify().is_err();
        let options = PrintOptions { generic, locations: false, source_names: true };
        f.write_str(&self.op_text(self.root, &options))
    }
}

impl fmt::Debug for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text.
impl<'a> Printer<'a> {
    fn new(module: &'a Module, options: PrintOptions, names: &'a names::Names) -> Self {
        Self {
            module,
            options,
            names,
            counters: names::Counters::default(),
            region_counters: Vec::new(),
            out: String::new(),
            sink: None,
            flushed: 0,
            indent: 0,
            marks: None,
            aliases_defined: usize::MAX,
            new_names: Default::default(),
            memo: Memo::default(),
            named: None,
            threads: 1,
        }
    }

    /// The module that is being written.
    #[inline]
    pub fn module(&self) -> &'a Module {
        self.module
    }

    /// Writes text as it is.
    #[inline]
    pub fn text(&mut self, text: &str) {
        self.out.push_str(text);
    }

    /// Writes a number in decimal.
    #[inline]
    pub fn integer(&mut self, number: impl itoa::Integer) {
        self.out.push_str(itoa::Buffer::new().format(number));
    }

    /// Writes each item, with commas between them.
    #[inline]
    pub fn separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut item: impl FnMut(&mut Self, T),
    ) {
        for (index, each) in items.into_iter().enumerate() {
            if index > 0 {
                self.text(", ");
            }
            item(self, each);
        }
    }

    /// Writes `open`, the items with commas between them, and `close`.
    #[inline]
    pub fn delimited<T>(
        &mut self,
        open: &str,
        close: &str,
        items: impl IntoIterator<Item = T>,
        item: impl FnMut(&mut Self, T),
    ) {
        self.text(open);
        self.separated(items, item);
        self.text(close);
    }

    /// Starts a new line at the current depth.
    #[inline]
    pub fn newline(&mut self) {
        // Deeper lines are no easier to read, and would make a deep nest's text quadratic.
        const LINE_START: &str =
            "\n                                                                ";
        short::push_start(&mut self.out, LINE_START, LINE_START.len().min(1 + 2 * self.indent));
    }

    fn outermost(&mut self, op: Op) {
        let is_root = op == self.module.root;
        if is_root {
            self.alias_definitions();
        }
        self.name_surroundings(op);
        let module = self.module;
        if is_root && module.is_excerpt() {
            self.name_regions(op);
            self.counters = self.counters_in(module.regions(op)[0]);
            for each in module.ops(module.body()) {
                self.operation(each, None);
                self.newline();
            }
        } else {
            self.operation(op, is_root.then_some("builtin"));
            self.newline();
        }
        for range in self.module.resources.iter().filter(|_| is_root) {
            self.newline();
            self.text(&crate::source::with_line_feeds(&self.module.source().text()[range.clone()]));
            self.newline();
        }
    }

    /// Notes that `item` starts `back` bytes before the end of the text so far.
    #[inline]
    fn mark(&mut self, item: Item, back: usize) {
        if let Some(marks) = &mut self.marks {
            marks.push((self.out.len() - back, item));
        }
    }

    #[inline]
    fn written(&self) -> usize {
        self.flushed + self.out.len()
    }

    #[inline]
    fn flush_if_full(&mut self) {
        if self.out.len() >= 1 << 16 {
            self.flush();
        }
    }

    fn flush(&mut self) {
        if let Some(sink) = &mut self.sink {
            if sink.outcome.is_ok() {
                sink.outcome = sink.writer.write_all(self.out.as_bytes());
            }
            self.flushed += self.out.len();
            self.out.clear();
        }
    }

    /// Writes a type or attribute with `write` the first time, and from memory after that.
    #[inline]
    fn memoized(&mut self, part: Part, write: impl FnOnce(&mut Self)) {
        const LONGEST: usize = 1024;
        const ROOM: usize = 1 << 20;
        if let Some(range) = self.memo.places.get(&part) {
            let text = &self.memo.text[range.start as usize..];
            return short::push_start(&mut self.out, text, range.len());
        }
        let start = self.out.len();
        write(self);
        if self.out.len() - start <= LONGEST && self.memo.text.len() < ROOM {
            let from = self.memo.text.len() as u32;
            self.memo.text.push_str(&self.out[start..]);
            self.memo.places.insert(part, from..self.memo.text.len() as u32);
        }
    }
}
