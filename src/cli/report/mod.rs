//! The forms in which `analyze` shows what it found.

pub mod dot;
pub mod flow;
pub mod html;
pub mod json;
pub mod text;

use std::rc::Rc;

use regionflow_analyses::checks::Check;
use regionflow_framework::{Findings, LoopReport, Op, Program};
use regionflow_ir::lint::{Anchor, Provenance};
use regionflow_ir::{Item, Module, SourceSpan};

use super::select::items_of;

/// How much text an analysis may give for each op and block, and besides, before a report that
/// prefers whole states shows what changed. Whole states grow with the square of a function's size.
const NOTE_BYTES_FOR_EACH_ITEM: usize = 512;
const SPARE_NOTE_BYTES: usize = 2 << 20;

/// What is to be shown of one module.
pub struct Report<'m> {
    pub module: &'m Module,
    /// The ops to show, with all that is inside them.
    pub ops: Vec<Op>,
    /// At least one analysis.
    pub findings: Vec<Named<'m>>,
    /// The checks of those ops, for a format that shows them.
    pub checks: Vec<Check>,
}

/// A finished analysis, with the name that selected it.
pub struct Named<'m> {
    pub name: &'static str,
    pub findings: Rc<dyn Findings + 'm>,
}

impl Report<'_> {
    /// Whether no analysis rules `item` out.
    fn reaches(&self, item: Item) -> bool {
        self.findings.iter().all(|each| item.is_reached(each.findings.reachability()))
    }

    /// Each op that is shown, before those inside it.
    fn all_ops(&self) -> impl Iterator<Item = Op> {
        self.ops.iter().flat_map(|&op| self.module.preorder(op))
    }

    /// Whether the text that `note` gives for all ops and blocks stays in step with their number.
    fn has_room_for(&self, note: impl Fn(&dyn Findings, Item) -> Option<String>) -> bool {
        self.findings.iter().all(|each| {
            let mut items = self.all_ops().flat_map(|op| items_of(self.module, op));
            let spend = |room: usize, item| {
                let bytes = note(&*each.findings, item).map_or(0, |text| text.len());
                (room + NOTE_BYTES_FOR_EACH_ITEM).checked_sub(bytes)
            };
            items.try_fold(SPARE_NOTE_BYTES, spend).is_some()
        })
    }

    /// What tells the notes of `analysis` from those of the others, if there are any.
    fn label(&self, analysis: &Named<'_>) -> String {
        if self.findings.len() > 1 { format!("[{}] ", analysis.name) } else { String::new() }
    }
}

/// The author's own place for an op or a value, if its `loc(...)` names one.
fn source_of(module: &Module, anchor: Anchor) -> Option<SourceSpan<'_>> {
    let location = match anchor {
        Anchor::Op(op) => module.location(op),
        Anchor::Value(value) => module.value_location(value),
    };
    location.and_then(|_| Provenance::of(module, anchor).source)
}

/// A loop, in words that a reader can find. Its line is that of the source unless `line` gives another.
pub fn loop_name(module: &Module, report: &LoopReport, line: Option<u32>) -> String {
    let by_branch = report.head.filter(|&head| module.previous_block(head).is_some());
    let (mut name, position) = match (by_branch, report.entered_by) {
        (Some(head), _) => (module.block_text(head), module.block_position(head)),
        (None, Some(op)) => (module.op_name(op).to_owned(), module.op_position(op)),
        (None, None) => ("a loop".to_owned(), None),
    };
    name.extend(line.or(position.map(|at| at.line)).map(|line| format!(" at line {line}")));
    name.extend(report.function.map(|op| format!(" in {}", module.callable_name(op))));
    name
}
