//! A program whose risky lines may still retreat, and the runs that make them do so.

use fastrand::Rng;
use regionflow_ir::{Block, Module, Op};

use crate::interpret::{Ending, Interpreter, Observer};

/// More steps than a program takes unless one of its loops runs away.
const FUEL: u64 = 12_000;
/// A loop that passes its test this often may be the one that ran away.
const SUSPICIOUS_TRIPS: u32 = 24;

/// One line of a program.
pub(super) struct Line {
    pub indent: usize,
    /// The ways to write it, the riskiest last. The last one counts.
    pub spellings: Vec<String>,
    /// Whether its risk is a loop that does not end.
    pub bounds_loop: bool,
}

impl Line {
    /// A line outside all functions.
    pub fn outermost(text: String) -> Self {
        Self { indent: 0, spellings: vec![text], bounds_loop: false }
    }

    /// Falls back to the next spelling, if there is one.
    fn retreat(&mut self) -> bool {
        self.spellings.len() > 1 && self.spellings.pop().is_some()
    }
}

pub(super) struct Draft {
    pub lines: Vec<Line>,
    pub rng: Rng,
}

/// What a run of a draft did at each op.
struct Tally<'m> {
    module: &'m Module,
    /// How often the op ran, or one of its blocks.
    runs: Vec<u32>,
}

impl Observer for Tally<'_> {
    fn op(&mut self, op: Op) {
        self.runs[op.index()] += 1;
    }

    fn block(&mut self, block: Block) {
        if let Some(op) = self.module.block_op(block) {
            self.runs[op.index()] += 1;
        }
    }
}

impl Draft {
    /// The text, once its run ends well or no line that spoils it can retreat.
    pub fn settle(mut self) -> String {
        loop {
            let text = self.text();
            let module = crate::parse(&text)
                .unwrap_or_else(|error| panic!("a generated program is invalid: {error}\n{text}"));
            if !self.retreat_from_trouble(&module) {
                return text
                    .lines()
                    .filter(|line| !line.trim().is_empty())
                    .fold(String::new(), |text, line| text + line + "\n");
            }
        }
    }

    fn text(&self) -> String {
        let mut text = String::new();
        for line in &self.lines {
            text.extend(std::iter::repeat_n("  ", line.indent));
            text.extend(line.spellings.last().map(String::as_str));
            text.push('\n');
        }
        text
    }

    /// Runs the draft, and reports whether any line had to change.
    fn retreat_from_trouble(&mut self, module: &Module) -> bool {
        let mut tally = Tally { module, runs: vec![0; module.op_count()] };
        let run = Interpreter::new(module).fuel(FUEL).observe(&mut tally);
        let line_of = |op| module.op_position(op).map(|position| position.line as usize - 1);
        let culprits = match run.ending {
            Ending::Undefined(fault) => vec![fault.poison_from.unwrap_or(fault.op)],
            Ending::AssertionFailed(op) if self.rng.u8(..40) != 0 => vec![op],
            Ending::OutOfFuel => {
                let ops = module.preorder(module.root());
                ops.filter(|&op| tally.runs[op.index()] > SUSPICIOUS_TRIPS)
                    .filter(|&op| line_of(op).is_some_and(|line| self.lines[line].bounds_loop))
                    .collect()
            }
            _ => Vec::new(),
        };
        let lines = culprits.into_iter().filter_map(line_of);
        lines.filter(|&line| self.lines[line].retreat()).count() > 0
    }
}
