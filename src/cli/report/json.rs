//! Ops, blocks, values and facts as JSON. `docs/cli.md` gives the schema.

use std::collections::BTreeMap;
use std::io::{self, Write};

use regionflow_framework::handle::Table;
use regionflow_framework::{Block, Content, Findings, Op, Program, Value};
use regionflow_ir::{Item, Position, SourceSpan};
use serde::{Serialize, Serializer};

use super::{NOTE_BYTES_FOR_EACH_ITEM, Report, source_of};
use crate::cli::failure::warn;
use crate::cli::select::{blocks_of, definitions, items_of};

/// It goes up when a field is removed or changes its meaning, and not when one is added.
const VERSION: u32 = 1;
/// The same fields, but `notes` give large states by what changed.
const ABRIDGED_VERSION: u32 = 2;

/// Something for each analysis that has it, by the analysis's name.
type ByAnalysis<T> = BTreeMap<&'static str, T>;

#[derive(Serialize)]
struct Document<'a, V, O, B> {
    schema: &'static str,
    version: u32,
    file: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    part: Option<&'a str>,
    analyses: Vec<&'static str>,
    assumptions: Vec<&'a str>,
    warnings: Vec<String>,
    values: V,
    ops: O,
    blocks: B,
}

#[derive(Serialize)]
struct Whereabouts<'a> {
    function: Option<&'a str>,
    line: Option<u32>,
    column: Option<u32>,
    reachable: bool,
}

#[derive(Serialize)]
struct ValueEntry<'a> {
    id: usize,
    name: String,
    r#type: String,
    #[serde(flatten)]
    place: Whereabouts<'a>,
    source: Option<SourceSpan<'a>>,
    facts: ByAnalysis<BTreeMap<&'static str, Part>>,
}

/// One part of a fact.
struct Part(Content);

impl Serialize for Part {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Content::Text(text) => text.serialize(serializer),
            Content::List(items) => items.serialize(serializer),
        }
    }
}

#[derive(Serialize)]
struct OpEntry<'a> {
    id: usize,
    name: &'a str,
    #[serde(flatten)]
    place: Whereabouts<'a>,
    source: Option<SourceSpan<'a>>,
    block: Option<usize>,
    operands: Vec<OperandEntry>,
    results: Vec<usize>,
    notes: ByAnalysis<String>,
}

#[derive(Serialize)]
struct OperandEntry {
    value: usize,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    here: ByAnalysis<String>,
}

#[derive(Serialize)]
struct BlockEntry<'a> {
    id: usize,
    name: Option<String>,
    #[serde(flatten)]
    place: Whereabouts<'a>,
    op: Option<usize>,
    region: Option<usize>,
    arguments: Vec<usize>,
    notes: ByAnalysis<String>,
}

/// An array that is written as its items are made.
struct Streamed<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Streamed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

pub fn write(report: &Report<'_>, wants_whole_states: bool, out: &mut dyn Write) -> io::Result<()> {
    let module = report.module;
    let is_abridged = !wants_whole_states && !report.has_room_for(abridgeable_note);
    if is_abridged {
        warn([format!(
            "whole states would be very large, so this JSON is version {ABRIDGED_VERSION}, which \
            gives their changes; --whole-states gives version {VERSION}"
        )]);
    }
    let entries = &Entries::new(report, is_abridged);
    let ops = || report.all_ops();
    let blocks = &Vec::from_iter(ops().flat_map(|op| blocks_of(module, op)));
    let diagnostics = report.findings.iter().flat_map(|each| each.findings.diagnostics());
    let document = Document {
        schema: "regionflow-facts",
        version: if is_abridged { ABRIDGED_VERSION } else { VERSION },
        file: module.source().name(),
        part: module.dump_title(),
        analyses: report.findings.iter().map(|each| each.name).collect(),
        assumptions: module.assumptions().collect(),
        warnings: diagnostics.map(ToString::to_string).collect(),
        values: Streamed(|| {
            ops().flat_map(|op| items_of(module, op)).flat_map(move |item| {
                item.definitions(module).iter().map(move |&value| entries.value(item, value))
            })
        }),
        ops: Streamed(|| ops().map(|op| entries.op(op))),
        blocks: Streamed(|| {
            blocks.iter().enumerate().map(|(at, &block)| entries.block(block, &blocks[..at]))
        }),
    };
    serde_json::to_writer(&mut *out, &document)?;
    writeln!(out)
}

/// The whole note on `item`, if it is long and its analysis has a shorter form for it.
fn abridgeable_note(findings: &dyn Findings, item: Item) -> Option<String> {
    let whole = match item {
        Item::Op(op) => findings.about_op(op),
        Item::Block(block) => findings.about_block(block),
    };
    let listed = || match item {
        Item::Op(op) => findings.listed_at_op(op),
        Item::Block(block) => findings.listed_at_block(block, &[]),
    };
    whole.filter(|text| text.len() > NOTE_BYTES_FOR_EACH_ITEM && listed().as_ref() != Some(text))
}

/// Makes the entries. Ids follow the text, since handles depend on how threads shared the reading.
struct Entries<'a> {
    report: &'a Report<'a>,
    is_abridged: bool,
    ops: Table<Op, usize>,
    blocks: Table<Block, usize>,
    values: Table<Value, usize>,
    /// For each op, the innermost function that it is or is in.
    functions: Table<Op, Option<&'a str>>,
}

impl<'a> Entries<'a> {
    fn new(report: &'a Report<'a>, is_abridged: bool) -> Self {
        let module = report.module;
        let (ops, blocks, values, functions) = Default::default();
        let mut entries = Self { report, is_abridged, ops, blocks, values, functions };
        let (mut block_ids, mut value_ids) = (0.., 0..);
        for (id, op) in module.preorder(module.root()).enumerate() {
            *entries.ops.entry(op) = id;
            *entries.functions.entry(op) = match module.parent_op(op) {
                _ if module.is_function(op) => module.symbol_name(op),
                parent => parent.and_then(|parent| entries.functions[parent]),
            };
            for (block, id) in blocks_of(module, op).zip(&mut block_ids) {
                *entries.blocks.entry(block) = id;
            }
            let values = definitions(module, op);
            for (value, id) in values.zip(&mut value_ids) {
                *entries.values.entry(value) = id;
            }
        }
        entries
    }

    fn value(&self, owner: Item, value: Value) -> ValueEntry<'a> {
        let module = self.report.module;
        ValueEntry {
            id: self.values[value],
            name: Program::value_name(module, value),
            r#type: module.type_text(module.value_type(value)),
            place: self.place(owner, module.value_position(value)),
            source: source_of(module, value.into()),
            facts: self.each(owner, |findings| {
                let text = ("text", Part(Content::Text(findings.about_value(value)?)));
                let fields = findings.value_fields(value).into_iter();
                Some(fields.map(|field| (field.name, Part(field.content))).chain([text]).collect())
            }),
        }
    }

    fn op(&self, op: Op) -> OpEntry<'a> {
        let (module, item) = (self.report.module, Item::Op(op));
        let operand = |(position, &value)| OperandEntry {
            value: self.values[value],
            here: self.each(item, |findings| findings.about_operand(op, position)),
        };
        OpEntry {
            id: self.ops[op],
            name: module.op_name(op),
            place: self.place(item, module.op_position(op)),
            source: source_of(module, op.into()),
            block: module.parent_block(op).map(|block| self.blocks[block]),
            operands: module.operands(op).iter().enumerate().map(operand).collect(),
            results: self.ids(item),
            notes: self.each(item, |findings| {
                if self.is_abridged { findings.listed_at_op(op) } else { findings.about_op(op) }
            }),
        }
    }

    fn block(&self, block: Block, above: &[Block]) -> BlockEntry<'a> {
        let (module, item) = (self.report.module, Item::Block(block));
        BlockEntry {
            id: self.blocks[block],
            name: module.block_name(block).map(|name| format!("^{name}")),
            place: self.place(item, module.block_position(block)),
            op: module.block_op(block).map(|op| self.ops[op]),
            region: module.block_region(block).map(|region| module.region_index(region)),
            arguments: self.ids(item),
            notes: self.each(item, |findings| {
                if self.is_abridged {
                    findings.listed_at_block(block, above)
                } else {
                    findings.about_block(block)
                }
            }),
        }
    }

    fn ids(&self, item: Item) -> Vec<usize> {
        item.definitions(self.report.module).iter().map(|&value| self.values[value]).collect()
    }

    fn place(&self, item: Item, position: Option<Position>) -> Whereabouts<'a> {
        let op = match item {
            Item::Op(op) => Some(op),
            Item::Block(block) => self.report.module.block_op(block),
        };
        Whereabouts {
            function: op.and_then(|op| self.functions[op]),
            line: position.map(|at| at.line),
            column: position.map(|at| at.column),
            reachable: self.report.reaches(item),
        }
    }

    /// What each analysis says about `item`, unless it is unreachable.
    fn each<T>(&self, item: Item, ask: impl Fn(&dyn Findings) -> Option<T>) -> ByAnalysis<T> {
        let analyses = self.report.findings.iter().filter(|_| self.report.reaches(item));
        analyses.filter_map(|each| Some((each.name, ask(&*each.findings)?))).collect()
    }
}
